import { proxy } from "comlink";
import { sort, sum } from "d3-array";
import { type ReactNode, useState } from "react";
import type { LogColumns } from "../../formats/software-log";
import { countIds, type LogMatch } from "../../study/classroom/log-import";
import { Dialog } from "../../ui/dialog";
import { Select, TextField } from "../../ui/fields";
import { Columns, Muted, Stack } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { Notice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { counted, percent } from "../../ui/wording";
import { ColumnChecks, ColumnSelect } from "./column-fields";
import { useInputsTask } from "./detector-tasks";
import { ImportActions } from "./import-actions";
import { useStudents } from "./students";
import styles from "./detectors.module.css";

export interface LogPreview {
  file: File;
  header: string[];
  numeric: number[];
  columns: LogColumns;
}

const MOST_LISTED = 100;
const DATE_ORDERS = [
  { value: "auto", label: "As the file shows" },
  { value: "day", label: "Day first" },
  { value: "month", label: "Month first" },
] as const;

export function LogDialog({ preview, onClose }: { preview: LogPreview; onClose: () => void }): ReactNode {
  const { file } = preview;
  const [columns, setColumns] = useState(preview.columns);
  const [matches, setMatches] = useState<LogMatch[] | null>(null);
  const [assigned, setAssigned] = useState(new Map<string, string>());
  const step = useInputsTask(async (api, { by, onProgress }) => {
    if (!matches) return setMatches(await api.matchLog(by.study, file, columns, proxy(onProgress)));
    await api.importLog(by, file, columns, assigned, proxy(onProgress));
    onClose();
  });
  const buttons = matches
    ? { leave: "Back", onLeave: () => setMatches(null) }
    : { action: "Match students", onLeave: onClose };
  return (
    <Dialog title={`Import ${file.name}`} onClose={onClose} wide>
      <Stack>
        {matches ? (
          <Loading>
            <Matches matches={matches} assigned={assigned} onAssign={setAssigned} />
          </Loading>
        ) : (
          <LogFields preview={preview} columns={columns} onChange={setColumns} />
        )}
        <ImportActions task={step} progress="Reading the log" {...buttons} />
      </Stack>
    </Dialog>
  );
}

function LogFields({
  preview: { header, numeric },
  columns,
  onChange,
}: {
  preview: LogPreview;
  columns: LogColumns;
  onChange: (columns: LogColumns) => void;
}): ReactNode {
  const field = <Key extends keyof LogColumns>(key: Key) => ({
    value: columns[key],
    onChange: (value: LogColumns[Key]) => onChange({ ...columns, [key]: value }),
  });
  return (
    <>
      <Columns minWidth={200}>
        <ColumnSelect label="Student" header={header} {...field("student")} />
        <ColumnSelect label="Time" header={header} {...field("time")} />
        <ColumnSelect label="Event type" hint="Each type is counted." header={header} {...field("type")} />
        <ColumnSelect label="Time zone column" header={header} {...field("zone")} />
        <TextField label="Time zone" hint="For times that do not state their zone." {...field("timeZone")} />
        <Select label="Dates" options={DATE_ORDERS} {...field("dateOrder")} />
      </Columns>
      {numeric.length > 0 && (
        <>
          <ColumnChecks
            label="Numeric columns to summarise"
            header={header}
            offered={numeric}
            {...field("measures")}
          />
          <Muted>
            Leave out any column that was filled in afterwards, such as a final score: it would show a
            detector the future.
          </Muted>
        </>
      )}
    </>
  );
}

function Matches({
  matches,
  assigned,
  onAssign,
}: {
  matches: LogMatch[];
  assigned: Map<string, string>;
  onAssign: (assigned: Map<string, string>) => void;
}): ReactNode {
  const options = [{ value: "", label: "Leave out" }, ...useStudents().options];
  const matched = matches.filter(({ id, participant }) => participant ?? assigned.get(id));
  const unmatched = sort(
    matches.filter(({ participant }) => !participant),
    ({ rows }) => -rows,
  );
  const refused = matches.filter(({ participant }) => participant?.consent === "none").length;
  const share = sum(matched, ({ rows }) => rows) / sum(matches, ({ rows }) => rows);
  return (
    <>
      <Notice tone={matched.length === matches.length ? "success" : "warning"}>
        {countIds(matched)} of {counted(countIds(matches), "id")} matched, with {percent(share)} of the
        events.
        {refused > 0 && ` The events of ${counted(refused, "student")} without consent will be left out.`}
      </Notice>
      {unmatched.length > 0 && (
        <>
          <Muted>
            These ids fit no login, study code or name. Choose a student for each, or add the logins to the
            roster under Set up.
            {unmatched.some(({ events }) => events) &&
              " Where study codes share a login, only the events that no lesson's time settles are listed."}
            {unmatched.length > MOST_LISTED && ` The ${MOST_LISTED} with the most events are listed.`}
          </Muted>
          <Table
            label="Unmatched ids"
            rows={unmatched.slice(0, MOST_LISTED)}
            columns={[
              { header: "Id in the log", cell: ({ id }) => id },
              { header: "Events", cell: ({ rows }) => rows.toLocaleString("en"), alignEnd: true },
              {
                header: "Student",
                cell: ({ id }) => (
                  <Select
                    className={styles.inCell}
                    label={`Student for ${id}`}
                    hideLabel
                    options={options}
                    value={assigned.get(id) ?? ""}
                    onChange={(student) => onAssign(new Map(assigned).set(id, student))}
                  />
                ),
              },
            ]}
          />
        </>
      )}
    </>
  );
}
