import { type ReactNode, useState } from "react";
import {
  checkSettings,
  NUMBER_SETTINGS,
  numberIn,
  type NumberSetting,
  pairName,
  readPairs,
} from "../../study/dot-task/settings";
import { type DotTaskSettings, dotTaskSettingsKind } from "../../study/records/dot-task";
import { Dialog } from "../../ui/dialog";
import { RadioGroup, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { useCommit } from "../common/session";

const NUMBERS = Object.keys(NUMBER_SETTINGS) as NumberSetting[];

export function TaskSettingsDialog(props: {
  settings: DotTaskSettings;
  isInUse: boolean;
  onClose: () => void;
}): ReactNode {
  const { settings, isInUse, onClose } = props;
  const commit = useCommit();
  const [pairs, setPairs] = useState(settings.pairs.map(pairName).join(", "));
  const [feedback, setFeedback] = useState(settings.feedback);
  const [typed, setTyped] = useState<Partial<Record<NumberSetting, string>>>({});

  async function save(): Promise<void> {
    const numbers = Object.entries(typed).map(
      ([key, text]) => [key, text === "" ? NaN : Number(text)] as const,
    );
    const changed = { ...settings, ...Object.fromEntries(numbers), pairs: readPairs(pairs), feedback };
    checkSettings(changed);
    await commit([dotTaskSettingsKind.put(changed)]);
    onClose();
  }
  return (
    <Dialog title="Dot task settings" onClose={onClose}>
      <Form action="Save the settings" onSubmit={save} onCancel={onClose}>
        {isInUse && (
          <Notice tone="warning">Children have already played. Later ones would get a different task.</Notice>
        )}
        <TextField
          label="Pairs"
          hint="Counts of dots, in any order. Their ratios set the difficulty."
          value={pairs}
          onChange={setPairs}
        />
        <Columns minWidth={190}>
          {NUMBERS.map((key) => (
            <TextField
              key={key}
              label={NUMBER_SETTINGS[key].label}
              type="number"
              value={typed[key] ?? String(numberIn(settings, key))}
              onChange={(text) => setTyped({ ...typed, [key]: text })}
            />
          ))}
        </Columns>
        <RadioGroup
          label="Feedback in test trials"
          value={feedback}
          onChange={setFeedback}
          options={[
            { value: "right-or-wrong", label: "Right or wrong", hint: "A rising or a falling tune." },
            { value: "neutral", label: "Neutral", hint: "One note, whatever the answer." },
          ]}
        />
      </Form>
    </Dialog>
  );
}
