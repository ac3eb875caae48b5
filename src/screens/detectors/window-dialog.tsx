import { type ReactNode, useState } from "react";
import { numberReader } from "../../formats/numbers";
import { detectorSettingsKind } from "../../study/records/detector";
import { Dialog } from "../../ui/dialog";
import { Select, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { useCommit } from "../common/session";
import type { Overview } from "./overview";

export function WindowDialog({
  overview: { settings, dimensions },
  onClose,
}: {
  overview: Overview;
  onClose: () => void;
}): ReactNode {
  const commit = useCommit();
  const [dimension, setDimension] = useState(settings.dimension ?? "");
  const [length, setLength] = useState(String(settings.window.lengthMs / 1000));
  const [lag, setLag] = useState(String(settings.window.lagMs / 1000));
  const save = async (): Promise<void> => {
    const window = { lengthMs: secondsAsMs(length, "length", 1), lagMs: secondsAsMs(lag, "lag", 0) };
    await commit([detectorSettingsKind.put({ dimension, window })]);
    onClose();
  };
  return (
    <Dialog title="States and window" onClose={onClose}>
      <Form action="Save" onSubmit={save} onCancel={onClose}>
        <Select
          label="Detect the codes of"
          options={dimensions.map(({ id, name }) => ({ value: id, label: name }))}
          value={dimension}
          onChange={setDimension}
        />
        <TextField
          label="Length in seconds"
          hint="For the log. Posture has its own spans, of 3 to 20 s."
          inputMode="decimal"
          value={length}
          onChange={setLength}
        />
        <TextField
          label="Lag in seconds"
          hint="How long before the observer's tap the window ends."
          inputMode="decimal"
          value={lag}
          onChange={setLag}
        />
      </Form>
    </Dialog>
  );
}

function secondsAsMs(text: string, name: string, least: number): number {
  const seconds = numberReader([text])(text.trim()) ?? NaN;
  if (!(seconds >= least && seconds <= 600))
    throw new Error(`The ${name} must be from ${least} to 600 seconds.`);
  return Math.round(seconds * 1000);
}
