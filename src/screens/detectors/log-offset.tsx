import { type ReactNode, useState } from "react";
import { numberReader } from "../../formats/numbers";
import { logSourceKind } from "../../study/records/software-log";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Row } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { dateAndTime, percent } from "../../ui/wording";
import { useCommit } from "../common/session";
import type { Overview } from "./overview";

export type Source = Overview["sources"][number];

/** A suggestion that is nearer than this to the offset in use is not worth making. */
const CLOSE_ENOUGH_MS = 2000;

export function OffsetAdvice({ source }: { source: Source }): ReactNode {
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

export function OffsetDialog({ source, onClose }: { source: Source; onClose: () => void }): ReactNode {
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
export function offsetWords(offsetMs: number): string {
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
