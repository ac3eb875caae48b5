import { type ReactNode, useState } from "react";
import { lowestGoTo } from "../../study/classroom/lesson-actions";
import type { ObservationEdit } from "../../study/classroom/observation-edit";
import { absentStudents, seatAfter } from "../../study/classroom/rotation";
import type { Observation } from "../../study/records/observation";
import { Button } from "../../ui/button";
import { Checkbox, Select, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns, Muted, Stack } from "../../ui/layout";
import { Table } from "../../ui/table";
import { ObservationEditor, rowInShort } from "../common/classroom/observation-editor";
import type { ToolProps } from "./tool-props";

const RECENT_ROWS = 30;
const HIGHEST_NUMBER = 99_999;

export function EndTool({ dispatch, onClose }: ToolProps): ReactNode {
  const end = (): void => {
    dispatch({ type: "end" });
    onClose();
  };
  return (
    <Form action="End lesson" onSubmit={end} onCancel={onClose}>
      <p>You can reopen it from its summary. Reliability uses the rows as they stand now.</p>
    </Form>
  );
}

export function GoToTool({ run, lesson, setting, dispatch, onClose }: ToolProps): ReactNode {
  const { rotation, seatName } = setting;
  const [text, setText] = useState(() => String(Math.max(run.place.number, lowestGoTo(run))));
  const [picked, pick] = useState<string | null>(null);
  const number = Number(text);
  const counted = seatAfter(
    rotation,
    run.place,
    Number.isSafeInteger(number) ? number - run.place.number : 0,
  );
  const stop = rotation.find((seat) => seat.participant === picked) ?? counted;
  const go = (): void => {
    const lowest = lowestGoTo(run);
    if (number < lowest) {
      const partner = lesson.round === null ? "" : ", and have your partner do the same";
      throw new Error(`No. ${lowest - 1} is already recorded here. Go to ${lowest} or later${partner}.`);
    }
    dispatch({ type: "go-to", number, stop });
    onClose();
  };
  return (
    <Form action="Go" onSubmit={go} onCancel={onClose}>
      <TextField
        label="Number"
        hint={lesson.round !== null && "Enter the same number on both tablets, then tap Go together."}
        type="number"
        inputMode="numeric"
        min={1}
        max={HIGHEST_NUMBER}
        required
        value={text}
        onChange={setText}
      />
      <Select
        label="Student"
        hint="Follows from the number. Change it to take the rotation up elsewhere."
        options={rotation.map(({ participant }) => ({ value: participant, label: seatName(participant) }))}
        value={stop.participant}
        onChange={pick}
      />
    </Form>
  );
}

export function RecentTool({ run, lesson, setting, dispatch, onClose }: ToolProps): ReactNode {
  const [editing, setEditing] = useState<Observation | null>(null);
  if (editing) {
    const save = (edit: ObservationEdit): void => {
      dispatch({ type: "edit", number: editing.number, edit });
      onClose();
    };
    return (
      <>
        <h3>No. {editing.number}</h3>
        <ObservationEditor
          lesson={lesson}
          row={editing}
          setting={setting}
          onSave={save}
          onCancel={() => setEditing(null)}
        />
      </>
    );
  }
  const rows = [...run.rows.values()].filter(({ number }) => number < run.place.number);
  if (rows.length === 0) return <Muted>A row appears here once the screen has moved on from it.</Muted>;
  const editButton = (row: Observation): ReactNode => (
    <Button aria-label={`Edit No. ${row.number}`} onPress={() => setEditing(row)}>
      Edit
    </Button>
  );
  return (
    <Table
      label="Recent rows"
      rows={rows.sort((a, b) => b.number - a.number).slice(0, RECENT_ROWS)}
      rowKey={(row) => row.number}
      columns={[
        { header: "No.", cell: (row) => row.number },
        { header: "Student", cell: (row) => setting.seatName(row.participant) },
        { header: "Codes", cell: (row) => rowInShort(row, setting.scheme) },
        { header: "Change", cell: editButton, alignEnd: true },
      ]}
    />
  );
}

export function AttendanceTool({ run, setting, dispatch }: ToolProps): ReactNode {
  const absent = absentStudents(run.events);
  return (
    <Stack>
      <Muted>Untick a student who is absent for the day. Tick one who arrives late.</Muted>
      <Columns minWidth={110}>
        {setting.rotation.map(({ participant }) => (
          <Checkbox
            key={participant}
            label={setting.seatName(participant)}
            value={!absent.has(participant)}
            onChange={(isHere) => dispatch({ type: "attendance", participant, isAbsent: !isHere })}
          />
        ))}
      </Columns>
    </Stack>
  );
}
