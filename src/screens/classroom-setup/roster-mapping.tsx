import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import type { RosterTable } from "../../formats/roster";
import { COLUMN_USES, type ColumnUse } from "../../formats/roster-columns";
import type { SchoolClass } from "../../study/records/school-class";
import { Button } from "../../ui/button";
import { Checkbox, Select, TextField } from "../../ui/fields";
import { Muted, Row, Stack } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { Progress, TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useSession } from "../common/session";
import { EnterKeyButton, useLacksKey } from "../common/study-key";
import { CLASS_NAME_HINT } from "./class-dialog";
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
  const [goesWithoutKey, setGoesWithoutKey] = useState(false);
  const lacksKey = useLacksKey();
  const mapping = { table, uses, className, keepsOrder };
  const preview = useQuery({
    queryKey: ["roster preview", id, uses, className, keepsOrder, lacksKey],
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
  const needsKey = lacksKey && Boolean(preview.data?.codesMade);
  const planned = needsKey && !goesWithoutKey ? undefined : preview.data;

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
      {needsKey && (
        <>
          <Notice tone="warning">
            This device lacks the study key, so it cannot tell whether the new names are already in the study,
            or have withdrawn from it.
          </Notice>
          <Row gap={5}>
            <EnterKeyButton />
            <Checkbox
              label="Go on without it: they are new, and no other device will add them"
              value={goesWithoutKey}
              onChange={setGoesWithoutKey}
            />
          </Row>
        </>
      )}
      {planned?.isAlphabetical && (
        <>
          <Notice>
            The list is alphabetical. Seat numbers are shared, and in that order they would show who is who
            {keepsOrder ? "." : ", so they are shuffled."}
          </Notice>
          <Checkbox
            label="Keep the list's order: they really sit that way"
            value={keepsOrder}
            onChange={setKeepsOrder}
          />
        </>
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
