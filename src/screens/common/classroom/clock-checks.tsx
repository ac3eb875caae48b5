import { type ReactNode, useState } from "react";
import { readClock } from "../../../device/clock";
import { clockTime, readClockTime, writeClockTime } from "../../../study/classroom/clock-offset";
import { randomId } from "../../../study/ids";
import type { ClockCheck, Lesson } from "../../../study/records/lesson";
import { Button } from "../../../ui/button";
import { TextField } from "../../../ui/fields";
import { Form } from "../../../ui/form";
import { Columns, Muted, Row, Stack } from "../../../ui/layout";
import { ErrorNotice } from "../../../ui/notice";
import { Table } from "../../../ui/table";
import { useTask } from "../../../ui/task";
import { useLessonUpdate } from "./lesson-update";

interface ClockChecksProps {
  lesson: Lesson;
  canEdit: boolean;
  /** A new check reads this device's clock, so only the device that coded the lesson can make one. */
  canAdd: boolean;
}

/** A lesson's comparisons of its device's clock with the logging computer's. */
export function ClockChecks({ lesson, canEdit, canAdd }: ClockChecksProps): ReactNode {
  const update = useLessonUpdate(lesson.id);
  const [editing, setEditing] = useState<ClockCheck | null>(null);
  const [typed, setTyped] = useState("");
  const replace = (id: string, ...checks: ClockCheck[]): Promise<void> =>
    update(({ clockChecks }) => ({
      clockChecks: [...clockChecks.filter((check) => check.id !== id), ...checks],
    }));
  const add = useTask(async (_, method: ClockCheck["method"]) => {
    const device = readClock();
    const referenceMs = method === "typed" ? readClockTime(typed, device) : null;
    const check = { id: randomId(), method, device, referenceMs };
    await replace(check.id, check);
    setTyped("");
  });
  const remove = useTask((_, id: string) => replace(id));

  if (editing) {
    const save = async (referenceMs: number): Promise<void> => {
      await replace(editing.id, { ...editing, referenceMs });
      setEditing(null);
    };
    return <ReferenceForm check={editing} onSave={save} onCancel={() => setEditing(null)} />;
  }
  const actions = (check: ClockCheck): ReactNode => (
    <Row gap={1} justify="end">
      <Button variant="quiet" onPress={() => setEditing(check)}>
        {check.referenceMs === null ? "Enter time" : "Edit"}
      </Button>
      <Button variant="quiet" onPress={() => remove.start(check.id)}>
        Remove
      </Button>
    </Row>
  );
  return (
    <Stack>
      {lesson.clockChecks.length === 0 ? (
        <Muted>No check yet, so the lesson goes by the tablet's own clock.</Muted>
      ) : (
        <Table
          label="Clock checks"
          rows={lesson.clockChecks.toSorted((a, b) => a.device.monotonicMs - b.device.monotonicMs)}
          rowKey={({ id }) => id}
          columns={[
            { header: "Device", cell: ({ device }) => clockTime(device, "exact") },
            { header: "Logging computer", cell: (check) => referenceText(check) || "Not entered" },
            { header: "Offset", cell: offsetText, alignEnd: true },
            ...(canEdit ? [{ header: "Change", cell: actions, alignEnd: true }] : []),
          ]}
        />
      )}
      {canAdd && (
        <Columns minWidth={280}>
          <Stack gap={3}>
            <TextField
              label="Time on the logging computer"
              hint="Type a time a few seconds ahead, such as 14:05:30. Tap when its clock gets there."
              value={typed}
              onChange={setTyped}
            />
            <Button isDisabled={!typed.trim()} onPress={() => add.start("typed")}>
              It shows this time now
            </Button>
          </Stack>
          <Stack gap={3}>
            <h3>Or tap together</h3>
            <Muted>
              Tap as someone does something that the software logs, or as your partner taps theirs. Enter the
              other time afterwards.
            </Muted>
            <Button onPress={() => add.start("tapped")}>Tap together now</Button>
          </Stack>
        </Columns>
      )}
      <ErrorNotice error={add.error ?? remove.error} />
    </Stack>
  );
}

function ReferenceForm(props: {
  check: ClockCheck;
  onSave: (referenceMs: number) => Promise<void>;
  onCancel: () => void;
}): ReactNode {
  const { check, onSave, onCancel } = props;
  const [text, setText] = useState(referenceText(check));
  return (
    <Form action="Save time" onSubmit={() => onSave(readClockTime(text, check.device))} onCancel={onCancel}>
      <TextField
        label="Time on the logging computer"
        hint={`When the device showed ${clockTime(check.device, "exact")}.`}
        value={text}
        onChange={setText}
        autoFocus
      />
    </Form>
  );
}

function referenceText({ referenceMs, device }: ClockCheck): string {
  return referenceMs === null ? "" : writeClockTime(referenceMs, device);
}

function offsetText({ referenceMs, device }: ClockCheck): string {
  if (referenceMs === null) return "";
  const seconds = (referenceMs - device.wallMs) / 1000;
  return `${seconds.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 })} s`;
}
