import { type ReactNode, useState } from "react";
import { readRosterKeyring } from "../../store/keyring";
import { editStudent, nameOf, removeSeats, type Student } from "../../study/classroom/roster";
import { addStudent, type Doubt } from "../../study/classroom/roster-plan";
import type { SchoolClass } from "../../study/records/school-class";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Checkbox, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns, Row } from "../../ui/layout";
import { useSession } from "../common/session";
import { DoubtfulNewcomers } from "./doubtful-newcomers";
import { useRosterEdit } from "./roster-edits";

interface StudentDialogProps {
  schoolClass: SchoolClass;
  /** The student to edit. Without one, a student is added. */
  student: Student | undefined;
  hasLessons: boolean;
  doubt: Doubt | null;
  onClose: () => void;
}

export function StudentDialog({
  schoolClass,
  student,
  hasLessons,
  doubt,
  onClose,
}: StudentDialogProps): ReactNode {
  const [name, setName] = useState(student?.name ?? "");
  const [login, setLogin] = useState(student?.login ?? "");
  const [seat, setSeat] = useState(student?.seat.label ?? "");
  const [code, setCode] = useState(student?.participant.code ?? "");
  const [hasConsent, setConsent] = useState<boolean | null>(null);
  const [isRemoving, setRemoving] = useState(false);
  const [isNew, setNew] = useState(false);
  const { study } = useSession();
  const edit = useRosterEdit();

  const save = async (): Promise<void> => {
    if (doubt && !student && !isNew && !code.trim())
      throw new Error("Enter the study key or this student's study code, or tick that you have checked.");
    const details = { name: name.trim(), login: login.trim(), seat: seat.trim(), hasConsent };
    await edit(async (roster) =>
      student
        ? editStudent(roster, student.seat, details)
        : addStudent(roster, await readRosterKeyring(study.id), {
            ...details,
            code: code.trim(),
            className: schoolClass.name,
            line: null,
          }),
    );
    onClose();
  };

  if (student && isRemoving) {
    const remove = async (): Promise<void> => {
      await edit((roster) => removeSeats(roster, [student.seat], hasLessons));
      onClose();
    };
    return (
      <Dialog key="remove" title={`Remove ${nameOf(student)}?`} onClose={onClose}>
        <Form action="Remove student" isDangerous onSubmit={remove} onCancel={() => setRemoving(false)}>
          <p>
            They leave the rotation of {schoolClass.name}. Observations already made stay in the study, under{" "}
            {student.participant.code}.
          </p>
        </Form>
      </Dialog>
    );
  }
  return (
    <Dialog title={student ? "Edit student" : "Add student"} onClose={onClose}>
      {doubt && !student && <DoubtfulNewcomers doubt={doubt} areNew={isNew} onChange={setNew} />}
      <Form action={student ? "Save" : "Add"} onSubmit={save} onCancel={onClose}>
        <TextField
          label="Name"
          hint="Stays on this device."
          value={name}
          onChange={setName}
          maxLength={200}
          autoFocus
        />
        <TextField
          label="Login"
          hint="Optional: their login to the learning software. Stays on this device."
          value={login}
          onChange={setLogin}
          maxLength={200}
          autoCapitalize="none"
        />
        <Columns minWidth={160}>
          <TextField
            label="Seat"
            hint={!student && "Empty for the next number."}
            value={seat}
            onChange={setSeat}
            maxLength={12}
          />
          <TextField
            label="Study code"
            hint={student ? "It cannot change." : "Empty to have one made. It is shared, so never a name."}
            value={code}
            onChange={setCode}
            maxLength={40}
            disabled={Boolean(student)}
          />
        </Columns>
        <Row justify="space-between">
          <Checkbox
            label="Has consent to be observed"
            value={hasConsent ?? student?.participant.consent !== "none"}
            onChange={setConsent}
          />
          {student && (
            <Button variant="danger" onPress={() => setRemoving(true)}>
              Remove student…
            </Button>
          )}
        </Row>
      </Form>
    </Dialog>
  );
}
