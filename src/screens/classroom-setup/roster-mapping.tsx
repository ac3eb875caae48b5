import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import type { RosterTable } from "../../formats/roster";
import { COLUMN_USES, type ColumnUse } from "../../formats/roster-columns";
import type { Doubt } from "../../study/classroom/roster-plan";
import type { SchoolClass } from "../../study/records/school-class";
import { missingKeys } from "../../study/study-key";
import { Button } from "../../ui/button";
import { Checkbox, Select, TextField } from "../../ui/fields";
import { Muted, Row, Stack } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { Progress, TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useSession } from "../common/session";
import { useKeyring } from "../common/study-key";
import { CLASS_NAME_HINT } from "./class-dialog";
import { DoubtfulNewcomers } from "./doubtful-newcomers";
import { PlannedStudents } from "./planned-students";
import { inRosterWorker } from "./roster-import";
import styles from "./classroom-setup.module.css";

const USE_OPTIONS = Object.entries(COLUMN_USES).map(([value, label]) => ({
  value: value as ColumnUse,
  label,
}));
const SAMPLE_ROWS = 3;

interface RosterMappingProps {
  table: RosterTable;
  classes: SchoolClass[];
  className: string;
  onClassName: (name: string) => void;
  onSaved: (classId: string, outcome: string) => void;
  onBack: () => void;
  /** Controls for how the table is read. */
  children: ReactNode;
}

/** Shows each column with its guessed use, and what saving would do. */
export function RosterMapping(props: RosterMappingProps): ReactNode {
  const { table, classes, className } = props;
  const { study, coder } = useSession();
  const [uses, setUses] = useState(table.uses);
  const id = useId();
  const [keepsOrder, setKeepsOrder] = useState(false);
  const [checked, setChecked] = useState<Doubt | null>(null);
  const keyring = useKeyring();
  const mapping = { table, uses, className, keepsOrder };
  const preview = useQuery({
    queryKey: ["roster preview", id, uses, className, keepsOrder, keyring.keys, missingKeys(keyring)],
    queryFn: ({ signal }) => inRosterWorker((api) => api.preview(study.id, mapping), signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const save = useTask(async ({ signal }) => {
    const saved = await inRosterWorker(
      (api) => api.save({ study: study.id, author: coder.id }, mapping),
      signal,
    );
    const outcome = `Roster saved: ${counted(saved.added, "student")} added, ${saved.updated} updated.`;
    props.onSaved(saved.classes[0]?.id ?? "", outcome);
  });
  const doubt = preview.data?.doubt;
  const planned = doubt && doubt !== checked ? undefined : preview.data;

  return (
    <Stack>
      <Row gap={5}>
        {!uses.includes("className") && (
          <TextField
            label="Class name"
            hint={CLASS_NAME_HINT}
            className={styles.classPicker}
            value={className}
            onChange={props.onClassName}
            maxLength={60}
            list={id}
          />
        )}
        <datalist id={id}>
          {classes.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </datalist>
        {props.children}
      </Row>
      <div className={styles.columns}>
        {table.header.map((heading, column) => (
          <div key={column} className={uses[column] === "none" ? styles.unusedColumn : styles.column}>
            <Select
              label={heading || `Column ${column + 1}`}
              options={USE_OPTIONS}
              value={uses[column] ?? "none"}
              onChange={(use) => setUses(uses.with(column, use))}
            />
            {table.rows.slice(0, SAMPLE_ROWS).map(({ line, cells }) => (
              <span key={line}>{cells[column] || "\u00A0"}</span>
            ))}
          </div>
        ))}
      </div>
      <Muted>
        Names and logins stay on this device.
        {table.dropped.length > 0 && ` Dropped: ${table.dropped.join(", ")}.`}
        {table.skipped.length > 0 &&
          ` Not read as students: line ${table.skipped.map(({ line }) => line).join(", ")}.`}
      </Muted>
      {!uses.includes("consent") && !uses.includes("optOut") && (
        <Notice>
          No column gives consent, so every new student will be observed. You can change that for each one.
        </Notice>
      )}
      <ErrorNotice error={preview.error} />
      {preview.isPending && <Progress label="Checking the list" share={null} />}
      {doubt && (
        <DoubtfulNewcomers
          doubt={doubt}
          areNew={doubt === checked}
          onChange={(areNew) => setChecked(areNew ? doubt : null)}
        />
      )}
      {planned?.hasUnseated && (
        <Stack gap={1}>
          <Checkbox label="The list is in seating order" value={keepsOrder} onChange={setKeepsOrder} />
          <Muted>
            Otherwise seat numbers are shuffled. They are shared, and in the order of a register would show
            who is who.
          </Muted>
        </Stack>
      )}
      {planned && <PlannedStudents preview={planned} />}
      <TaskStatus task={save} label="Saving the roster" />
      <Row justify="end" gap={2} className={styles.footer}>
        <Button onPress={props.onBack}>Back</Button>
        <Button
          variant="primary"
          isDisabled={!preview.isSuccess || preview.isPlaceholderData || !planned}
          isPending={save.isRunning}
          onPress={() => save.start()}
        >
          Save roster
        </Button>
      </Row>
    </Stack>
  );
}
