import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button";
import { RadioGroup, TextArea, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns, Muted } from "../../ui/layout";
import { NOTE_HINT } from "../common/classroom/observation-editor";
import type { ToolProps } from "./tool-props";

const USUAL_ACTIVITIES = ["Individual work", "Group work", "Whole class", "Transition"];
const WHOLE_LESSON = "lesson";

export function NoteTool({ run, setting, dispatch, onClose }: ToolProps): ReactNode {
  // Fixed on opening, because a paired lesson moves on while the observer types.
  const [rows] = useState(() =>
    [run.place.shown ? run.place : undefined, run.rows.get(run.place.number - 1)].flatMap((row) =>
      row
        ? { value: String(row.number), label: `No. ${row.number}, ${setting.seatName(row.participant)}` }
        : [],
    ),
  );
  const [about, setAbout] = useState((run.place.shown && rows[0]?.value) ?? WHOLE_LESSON);
  const [typed, setTyped] = useState("");
  const text = typed.trim();
  const save = (): void => {
    dispatch(
      about === WHOLE_LESSON ? { type: "note", text } : { type: "row-note", number: Number(about), text },
    );
    onClose();
  };
  return (
    <Form action="Save note" onSubmit={save} onCancel={onClose} isDisabled={!text}>
      <TextArea label="Note" hint={NOTE_HINT} value={typed} onChange={setTyped} autoFocus />
      <RadioGroup
        label="About"
        options={[...rows, { value: WHOLE_LESSON, label: "The whole class" }]}
        value={about}
        onChange={setAbout}
      />
    </Form>
  );
}

export function ActivityTool({ run, dispatch, onClose }: ToolProps): ReactNode {
  const [typed, setTyped] = useState("");
  const marked = run.events.filter(({ type }) => type === "activity").map(({ text }) => text);
  const mark = (text: string): void => {
    dispatch({ type: "activity", text });
    onClose();
  };
  return (
    <Form action="Mark" onSubmit={() => mark(typed.trim())} onCancel={onClose} isDisabled={!typed.trim()}>
      <Muted>
        {marked.length > 0 ? `Now: ${marked.at(-1)}.` : "An activity lasts until you mark the next."}
      </Muted>
      <Columns minWidth={140}>
        {[...new Set([...USUAL_ACTIVITIES, ...marked])].map((text) => (
          <Button key={text} onPress={() => mark(text)}>
            {text}
          </Button>
        ))}
      </Columns>
      <TextField label="Another activity" value={typed} onChange={setTyped} maxLength={60} />
    </Form>
  );
}
