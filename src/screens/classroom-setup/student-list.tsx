import { GripVertical, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { GridList, GridListItem, useDragAndDrop } from "react-aria-components";
import type { StoredRoster } from "../../store/roster";
import { nameOf, type Student } from "../../study/classroom/roster";
import { Button } from "../../ui/button";
import { Badge } from "../../ui/notice";
import styles from "./student-list.module.css";

interface StudentListProps {
  students: Student[];
  conflicts: StoredRoster["conflicts"];
  /** Every participant's id, in the new order. */
  onReorder: (order: string[]) => void;
  onEdit: (student: Student) => void;
}

export function StudentList({ students, conflicts, onReorder, onEdit }: StudentListProps): ReactNode {
  const { dragAndDropHooks } = useDragAndDrop({
    // Only the id, so that dropping a row on another app hands it no name.
    getItems: (keys) => [...keys].map((key) => ({ "text/plain": String(key) })),
    onReorder: ({ keys, target }) => {
      const order = students.flatMap(({ participant: { id } }) => {
        const staying = keys.has(id) ? [] : [id];
        if (id !== target.key) return staying;
        const moved = [...keys].map(String);
        return target.dropPosition === "before" ? [...moved, ...staying] : [...staying, ...moved];
      });
      onReorder(order);
    },
  });
  return (
    <div>
      <div className={styles.head} aria-hidden>
        <span className={styles.seat}>Seat</span>
        <span className={styles.details}>
          <span>Name (this device only)</span>
          <span>Study code</span>
          <span>Login (this device only)</span>
        </span>
      </div>
      <GridList aria-label="Students" dragAndDropHooks={dragAndDropHooks} className={styles.list}>
        {students.map((student) => {
          const { participant, seat, name, login } = student;
          return (
            <GridListItem
              key={participant.id}
              id={participant.id}
              textValue={nameOf(student)}
              className={styles.student}
            >
              <Button variant="quiet" slot="drag">
                <GripVertical aria-hidden />
              </Button>
              <strong className={styles.seat}>{seat.label}</strong>
              <span className={styles.details}>
                <span className={styles.name}>
                  {name || <span className={styles.faint}>No name</span>}{" "}
                  {participant.consent === "none" && <Badge tone="warning">No consent</Badge>}
                  {conflicts.has(participant.id) && (
                    <Badge tone="error">{conflicts.get(participant.id)} conflict: see Data</Badge>
                  )}
                </span>
                <span className={styles.faint}>{participant.code}</span>
                <span className={styles.faint}>{login}</span>
              </span>
              <Button variant="quiet" aria-label={`Edit ${nameOf(student)}`} onPress={() => onEdit(student)}>
                <Pencil aria-hidden />
              </Button>
            </GridListItem>
          );
        })}
      </GridList>
    </div>
  );
}
