import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button";
import { DropZone } from "../../ui/drop-zone";
import { FileButton } from "../../ui/file-button";
import { Card, Row } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { dateAndTime, percent } from "../../ui/wording";
import { useInputsTask } from "./detector-tasks";
import { LogDialog, type LogPreview } from "./log-dialog";
import { OffsetDialog, offsetWords, type Source } from "./log-offset";
import { RemoveButton } from "./remove-button";

export function LogsCard({ sources }: { sources: Source[] }): ReactNode {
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
          hint="CSV, TSV or Excel, with a row for each event, in any order. DataShop's transaction export works as it is."
          takes="file"
          onFiles={([{ file }]) => opening.start(file)}
        />
      ) : (
        <Table
          stacks
          label="Logs"
          rows={sources}
          rowKey={({ id }) => id}
          columns={[
            { header: "First event", cell: ({ firstMs }) => dateAndTime(firstMs) },
            {
              header: "Ids kept",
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
      <TaskStatus task={opening} label="Opening the log" />
      {preview && <LogDialog preview={preview} onClose={() => setPreview(null)} />}
      {edited && <OffsetDialog source={edited} onClose={() => setEdited(null)} />}
    </Card>
  );
}
