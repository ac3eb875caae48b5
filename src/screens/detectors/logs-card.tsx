import { type ReactNode, useState } from "react";
import { numberReader } from "../../formats/numbers";
import { logSourceKind } from "../../study/records/software-log";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { DropZone } from "../../ui/drop-zone";
import { TextField } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Form } from "../../ui/form";
import { Card, Row } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { dateAndTime, percent } from "../../ui/wording";
import { useCommit } from "../common/session";
import { useInputsTask } from "./detector-tasks";
import { LogDialog, type LogPreview } from "./log-dialog";
import type { Overview } from "./overview";
import { RemoveButton } from "./remove-button";

type Source = Overview["sources"][number];

/** A suggestion that is nearer than this to the offset in use is not worth making. */
const CLOSE_ENOUGH_MS = 2000;

export function LogsCard({
  sources,
  hasObservations,
}: {
  sources: Source[];
  hasObservations: boolean;
}): ReactNode {
  const [preview, setPreview] = useState<LogPreview | null>(null);
  const [edited, setEdited] = useState<Source | null>(null);
  const opening = useInputsTask(async (api, { by }, file: File) =>
    setPreview({ file, ...(await api.previewLog(by.study, file)) }),
  );
  return (
    <Card
      title="Software logs"
      description="What each student did in the software. Logins are matched to your roster, and stay on this device."
      actions={
        sources.length > 0 && <FileButton onFiles={([file]) => opening.start(file)}>Add a log</FileButton>
      }
    >
      {sources.length === 0 ? (
        <DropZone
          label="Drop a log here"
          hint="CSV or TSV with a row for each event, in any order. DataShop's transaction export works as it is."
          takes="file"
          onFiles={([{ file }]) => opening.start(file)}
        />
      ) : (
        <Table
          label="Logs"
          rows={sources}
          rowKey={({ id }) => id}
          columns={[
            { header: "First event", cell: ({ firstMs }) => dateAndTime(firstMs) },
            {
              header: "Ids matched",
              cell: ({ matchedIds, ids }) => `${matchedIds} of ${ids}`,
              alignEnd: true,
            },
            {
              header: "Events kept",
              cell: ({ matchedRows, rows }) =>
                `${matchedRows.toLocaleString("en")} (${percent(matchedRows / rows)})`,
              alignEnd: true,
            },
            { header: "Clock offset", cell: ({ offsetMs }) => offsetWords(offsetMs), alignEnd: true },
            {
              header: "Actions",
              alignEnd: true,
              cell: (source) => (
                <Row gap={1} justify="end">
                  <Button variant="quiet" onPress={() => setEdited(source)}>
                    Set offset
                  </Button>
                  <RemoveButton
                    name={`the log from ${dateAndTime(source.firstMs)}`}
                    what="log"
                    recordKey={[source.id]}
                  />
                </Row>
              ),
            },
          ]}
        />
      )}
      {hasObservations && sources.map((source) => <OffsetAdvice key={source.id} source={source} />)}
      <TaskStatus task={opening} label="Opening the log" />
      {preview && <LogDialog preview={preview} onClose={() => setPreview(null)} />}
      {edited && <OffsetDialog source={edited} onClose={() => setEdited(null)} />}
    </Card>
  );
}

function OffsetAdvice({ source }: { source: Source }): ReactNode {
  const commit = useCommit();
  const applying = useTask((_, offsetMs: number) => commit([logSourceKind.put({ ...source, offsetMs })]));
  const { suggestion } = source;
  const log = `The log from ${dateAndTime(source.firstMs)}`;
  if (!suggestion) {
    return (
      <Notice>
        {log} lines up with no observations, even when it is moved by up to a day. If it should, check its
        time zone and the order of day and month.
      </Notice>
    );
  }
  if (Math.abs(suggestion.offsetMs - source.offsetMs) <= CLOSE_ENOUGH_MS) return null;
  return (
    <Notice tone="warning">
      <Row justify="space-between">
        <span>
          {log} fits the observations best with an offset of {offsetWords(suggestion.offsetMs)}.{" "}
          {percent(suggestion.coverage)} of them then have an event within a minute.
          {suggestion.basis === "activity" &&
            " This goes by when students were active, so it can be minutes out."}
        </span>
        <Button onPress={() => applying.start(suggestion.offsetMs)} isPending={applying.isRunning}>
          Use this offset
        </Button>
      </Row>
      <ErrorNotice error={applying.error} />
    </Notice>
  );
}

function OffsetDialog({ source, onClose }: { source: Source; onClose: () => void }): ReactNode {
  const commit = useCommit();
  const [seconds, setSeconds] = useState(String(source.offsetMs / 1000));
  const save = async (): Promise<void> => {
    const offsetMs = Math.round((numberReader([seconds])(seconds.trim()) ?? 0) * 1000);
    await commit([logSourceKind.put({ ...source, offsetMs })]);
    onClose();
  };
  return (
    <Dialog title="Clock offset" onClose={onClose}>
      <Form action="Save" onSubmit={save} onCancel={onClose}>
        <TextField
          label="Seconds to add to the log's times"
          hint="Negative where the log's clock was ahead. The observers' own clock checks are applied already."
          value={seconds}
          onChange={setSeconds}
        />
      </Form>
    </Dialog>
  );
}

/** "+1 h 2 min 5 s". */
function offsetWords(offsetMs: number): string {
  if (offsetMs === 0) return "none";
  const size = Math.abs(offsetMs);
  const parts = {
    h: Math.floor(size / 3_600_000),
    min: Math.floor(size / 60_000) % 60,
    s: (size % 60_000) / 1000,
  };
  const words = Object.entries(parts).flatMap(([unit, count]) => (count > 0 ? `${count} ${unit}` : []));
  return `${offsetMs < 0 ? "−" : "+"}${words.join(" ")}`;
}
