import { GripVertical, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { GridList, GridListItem, useDragAndDrop } from "react-aria-components";
import type { StoredRoster } from "../../store/roster";
import { nameOf, type Student } from "../../study/classroom/roster";
import { naturalKey } from "../../study/ids";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { Muted, Row, Stack } from "../../ui/layout";
import { Badge } from "../../ui/notice";
import { counted } from "../../ui/wording";
import styles from "./student-list.module.css";

interface StudentListProps {
  students: Student[];
  conflicts: StoredRoster["conflicts"];
  /** Every participant's id, in the new order. */
  onReorder: (order: string[]) => void;
  onEdit: (student: Student) => void;
}

/** An imported dataset can put thousands in one class, and each row of a list that can be dragged is costly. */
const PAGE_SIZE = 100;

export function StudentList(props: StudentListProps): ReactNode {
  const [search, setSearch] = useState("");
  const [pages, setPages] = useState(1);
  if (props.students.length <= PAGE_SIZE) return <StudentGrid {...props} shown={props.students} />;
  const wanted = naturalKey(search);
  const found = props.students.filter(({ name, login, participant }) =>
    naturalKey(`${name} ${login} ${participant.code}`).includes(wanted),
  );
  const shown = found.slice(0, pages * PAGE_SIZE);
  return (
    <Stack>
      <TextField label="Find a name, login or study code" type="search" value={search} onChange={setSearch} />
      <StudentGrid {...props} shown={shown} />
      <Row justify="space-between">
        <Muted>
          Showing {shown.length.toLocaleString("en")} of {counted(props.students.length, "student")}.
        </Muted>
        {found.length > shown.length && <Button onPress={() => setPages(pages + 1)}>Show more</Button>}
      </Row>
    </Stack>
  );
}

function StudentGrid({
  students,
  shown,
  conflicts,
  onReorder,
  onEdit,
}: StudentListProps & { shown: Student[] }): ReactNode {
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
        {shown.map((student) => {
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
