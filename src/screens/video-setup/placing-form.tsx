import { type ReactNode, useMemo } from "react";
import { naturalKey } from "../../study/ids";
import type { TrialRow } from "../../study/video/trial-rows";
import { Button } from "../../ui/button";
import { Muted, Row, Stack } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted, timecode } from "../../ui/wording";
import { useCodeChoice } from "./code-choice";
import { place, useAuthorship } from "./setup-tasks";
import type { Placing } from "./trial-changes";

const SHOWN = 5;

interface PlacingFormProps extends Omit<Placing, "salt"> {
  action: string;
  /** The rows' participants are known to be codes, whatever they look like. */
  areCodes?: boolean;
  /** The file of a row's footage, for the preview. */
  fileOf?: (fingerprint: string) => string | undefined;
  /** While the rows are out of date. */
  isPending?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Previews rows, asks about study codes and saves. The preview holds no detail of a trial, so a lead stays blind. */
export function PlacingForm(props: PlacingFormProps): ReactNode {
  const { rows, removed = [], responses, fileOf, onClose } = props;
  const authorship = useAuthorship();
  const participants = useMemo(() => [...new Set(rows.map((row) => row.participant))], [rows]);
  const { salt, codeFor, field } = useCodeChoice(participants, props.areCodes);
  const save = useTask(async ({ signal }) => {
    await place(authorship, { rows, salt, removed, responses }, signal);
    onClose();
  });
  const video = ({ trial }: TrialRow): string => {
    if (typeof trial?.footage !== "object")
      return trial?.footage === "missing" ? "Missing" : "Not in the table";
    const { clip, startMs, endMs } = trial.footage;
    return fileOf?.(clip) ?? `${timecode(startMs)} to ${timecode(endMs)}`;
  };
  const isDisabled = props.isPending || rows.length + removed.length === 0;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!isDisabled) save.start();
      }}
    >
      <Stack>
        {props.children}
        {rows.length > 0 && (
          <Stack gap={2}>
            <Table
              label="Preview"
              rows={rows.slice(0, SHOWN)}
              columns={[
                { header: "Video", cell: video },
                ...(salt === null
                  ? []
                  : [{ header: "Known here as", cell: (row: TrialRow) => row.participant }]),
                { header: "Study code", cell: (row) => codeFor(row.participant) },
                { header: "Trial", cell: (row) => row.trial?.name },
              ]}
            />
            <Muted>
              {counted(rows.filter((row) => row.trial).length, "trial")} of{" "}
              {counted(new Set(participants.map(naturalKey)).size, "participant")}. Trial names are shared
              with the team.
            </Muted>
          </Stack>
        )}
        {field}
        <TaskStatus task={save} label="Saving" />
        {!save.isRunning && (
          <Row justify="end" gap={2}>
            <Button onPress={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" isDisabled={isDisabled}>
              {props.action}
            </Button>
          </Row>
        )}
      </Stack>
    </form>
  );
}
