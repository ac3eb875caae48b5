import { ListOrdered, Pencil, Trash2, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { StoredRoster } from "../../store/roster";
import { removeSeats, type Student, studentsOf } from "../../study/classroom/roster";
import { keyDoubt } from "../../study/classroom/roster-plan";
import { isNumberedInOrder, reorderSeats, sharedLabels } from "../../study/classroom/seating";
import { lessonKind } from "../../study/records/lesson";
import { classKind, type SchoolClass } from "../../study/records/school-class";
import { seatKind } from "../../study/records/seat";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Checkbox } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Muted, Row } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { useRecords } from "../common/session";
import { useKeyring } from "../common/study-key";
import { ClassDialog } from "./class-dialog";
import { useRosterEdit } from "./roster-edits";
import { StudentDialog } from "./student-dialog";
import { StudentList } from "./student-list";
import { TapOrderDialog } from "./tap-order-dialog";

type OpenDialog = { kind: "rename" | "remove" | "order" } | { kind: "student"; student?: Student };

export function ClassCard({
  roster,
  schoolClass,
}: {
  roster: StoredRoster;
  schoolClass: SchoolClass;
}): ReactNode {
  const students = studentsOf(roster, schoolClass.id);
  const seats = students.map(({ seat }) => seat);
  const hasLessons = useRecords(lessonKind).some(({ body }) => body.classId === schoolClass.id);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const [renumberChoice, setRenumber] = useState<boolean | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const keyring = useKeyring();
  const edit = useRosterEdit();
  const close = (): void => setDialog(null);

  const renumbers = renumberChoice ?? isNumberedInOrder(seats);
  const saveOrder = (order: string[], renumber = renumbers): Promise<void> =>
    edit((now) =>
      reorderSeats(now.seats.get(schoolClass.id) ?? [], order, renumber).map((seat) => seatKind.put(seat)),
    );
  const reorder = (order: string[], renumber?: boolean): void =>
    void saveOrder(order, renumber).then(() => setError(null), setError);
  const remove = async (): Promise<void> => {
    await edit((now) => [
      ...removeSeats(now, now.seats.get(schoolClass.id) ?? [], false),
      classKind.remove(schoolClass),
    ]);
  };

  const shared = sharedLabels(seats);
  const observed = roster.rotation.filter(({ classId }) => classId === schoolClass.id).length;
  const refused = observed < students.length ? `, ${students.length - observed} without consent` : "";
  return (
    <Card
      title={schoolClass.name}
      description={`${counted(observed, "student")} in the rotation${refused}.`}
      actions={
        <>
          <Button onPress={() => setDialog({ kind: "student" })}>
            <UserPlus aria-hidden /> Add student
          </Button>
          <Button onPress={() => setDialog({ kind: "order" })} isDisabled={students.length < 2}>
            <ListOrdered aria-hidden /> Tap in order
          </Button>
          <Button variant="quiet" aria-label="Rename class" onPress={() => setDialog({ kind: "rename" })}>
            <Pencil aria-hidden />
          </Button>
          <Button variant="quiet" aria-label="Remove class" onPress={() => setDialog({ kind: "remove" })}>
            <Trash2 aria-hidden />
          </Button>
        </>
      }
    >
      {students.length > 0 && students.every(({ name, login }) => !name && !login) && (
        <Notice>
          Names do not travel with a study. To see them on this device, add the same roster here.
        </Notice>
      )}
      {shared.length > 0 && (
        <Notice tone="warning">
          <Row justify="space-between">
            More than one student has seat {shared.join(", ")}, so an observer could watch the wrong one.
            <Button onPress={() => reorder([], true)}>Number seats in order</Button>
          </Row>
        </Notice>
      )}
      <ErrorNotice error={error} />
      {students.length === 0 ? (
        <Muted>No students yet. Add a roster, or add them one at a time.</Muted>
      ) : (
        <>
          <StudentList
            students={students}
            conflicts={roster.conflicts}
            onReorder={reorder}
            onEdit={(student) => setDialog({ kind: "student", student })}
          />
          <Checkbox
            label="Renumber seats when the order changes"
            hint="Students are observed from top to bottom. Drag a handle, or press Enter on it and use the arrow keys."
            value={renumbers}
            onChange={setRenumber}
          />
        </>
      )}

      {dialog?.kind === "student" && (
        <StudentDialog
          schoolClass={schoolClass}
          student={dialog.student}
          hasLessons={hasLessons}
          doubt={keyDoubt(roster, keyring)}
          onClose={close}
        />
      )}
      {dialog?.kind === "order" && (
        <TapOrderDialog students={students} renumbers={renumbers} onSave={saveOrder} onClose={close} />
      )}
      {dialog?.kind === "rename" && <ClassDialog schoolClass={schoolClass} onSaved={close} onClose={close} />}
      {dialog?.kind === "remove" && (
        <Dialog title={`Remove ${schoolClass.name}?`} onClose={close}>
          <Form action="Remove class" isDangerous isDisabled={hasLessons} onSubmit={remove} onCancel={close}>
            <p>
              {hasLessons
                ? "This class has lessons, so it has to stay. You can still remove single students."
                : `Its ${counted(students.length, "student")} will go too, and this device will forget their names.`}
            </p>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
