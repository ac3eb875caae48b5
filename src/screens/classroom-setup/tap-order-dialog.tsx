import { type ReactNode, useState } from "react";
import type { Student } from "../../study/classroom/roster";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Checkbox } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Muted } from "../../ui/layout";
import styles from "./classroom-setup.module.css";

interface TapOrderDialogProps {
  students: Student[];
  renumbers: boolean;
  onSave: (order: string[], renumber: boolean) => Promise<void>;
  onClose: () => void;
}

/** Orders a whole class with one tap a student. Nothing moves until it is saved, so a name stays where the eye left it. */
export function TapOrderDialog({ students, renumbers, onSave, onClose }: TapOrderDialogProps): ReactNode {
  const [order, setOrder] = useState<string[]>([]);
  const [renumber, setRenumber] = useState(renumbers);
  const save = async (): Promise<void> => {
    await onSave(order, renumber);
    onClose();
  };
  return (
    <Dialog title="Tap in order" onClose={onClose} wide>
      <Form action="Save order" onSubmit={save} onCancel={onClose} isDisabled={order.length === 0}>
        <Muted>
          Tap the students in the order that you will walk the room. Tap again to take one out. Anyone left
          over follows in their present order.
        </Muted>
        <div className={styles.tapGrid}>
          {students.map((student) => {
            const { id } = student.participant;
            const rank = order.indexOf(id) + 1;
            return (
              <Button
                key={id}
                variant={rank ? "primary" : "secondary"}
                aria-pressed={rank > 0}
                onPress={() => setOrder(rank ? order.filter((other) => other !== id) : [...order, id])}
              >
                <span className={styles.rank}>{rank || ""}</span>
                {student.name || student.login || `Seat ${student.seat.label}`}
              </Button>
            );
          })}
        </div>
        <Checkbox label="Renumber the seats in this order" value={renumber} onChange={setRenumber} />
      </Form>
    </Dialog>
  );
}
