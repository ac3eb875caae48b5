import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { type Role, type TableLayout, unitOf } from "../../formats/trial-columns";
import { type Option, Select } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Columns, Muted } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { counted } from "../../ui/wording";
import { useSession } from "../common/session";
import { NameList } from "./name-list";
import { PlacingForm } from "./placing-form";
import { SetupDialog } from "./setup-dialog";
import { inSetupWorker } from "./setup-tasks";
import type { TablePreview } from "./setup.worker";
import styles from "./video-setup.module.css";

const PRIVATE_ROLES: Option<Role>[] = [
  { value: "ignore", label: "Leave out" },
  { value: "participant", label: "Participant" },
  { value: "file", label: "Video file" },
];
const ROLES: Option<Role>[] = [
  ...PRIVATE_ROLES,
  { value: "trial", label: "Trial" },
  { value: "start", label: "Start in the recording" },
  { value: "end", label: "End in the recording" },
  { value: "feedback", label: "Feedback time" },
  { value: "exclusion", label: "Reason to exclude" },
  { value: "consent", label: "Consent" },
  { value: "trial-detail", label: "Detail of the trial" },
  { value: "participant-detail", label: "Detail of the participant" },
];

export function TableButton(): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  const close = (): void => setFile(null);
  return (
    <>
      <FileButton onFiles={([chosen]) => setFile(chosen)}>From a table</FileButton>
      {file && (
        <SetupDialog title="Participants and trials from a table" wide onClose={close}>
          <TableForm file={file} onClose={close} />
        </SetupDialog>
      )}
    </>
  );
}

function TableForm({ file, onClose }: { file: File; onClose: () => void }): ReactNode {
  const { study } = useSession();
  const [layout, setLayout] = useState<TableLayout | null>(null);
  const { data, error, isFetching } = useQuery({
    queryKey: ["trial-table", useId(), layout],
    queryFn: ({ signal }) => inSetupWorker((api) => api.previewTable(study.id, file, layout), signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (error) return <ErrorNotice error={error} />;
  if (!data) return <Progress label="Reading the table" share={null} />;
  const { rows, unknownFiles } =
    typeof data.outcome === "string" ? { rows: [], unknownFiles: [] } : data.outcome;
  return (
    <PlacingForm action="Import" rows={rows} isPending={isFetching} onClose={onClose}>
      <Muted>
        Say what each column holds. Details stay hidden from a coder until they have finished the trial.
      </Muted>
      <LayoutFields preview={data} layout={layout ?? data.layout} onChange={setLayout} />
      {typeof data.outcome === "string" && <Notice tone="error">{data.outcome}</Notice>}
      {unknownFiles.length > 0 && (
        <Notice tone="warning">
          {counted(unknownFiles.length, "video")} of the table {unknownFiles.length === 1 ? "is" : "are"} not
          in the study. Add them and import the table again:
          <NameList names={unknownFiles} />
        </Notice>
      )}
    </PlacingForm>
  );
}

function LayoutFields(props: {
  preview: TablePreview;
  layout: TableLayout;
  onChange: (layout: TableLayout) => void;
}): ReactNode {
  const { layout, onChange } = props;
  const { header, isPrivate } = props.preview;
  const needsUnit = layout.roles.some(
    (role, column) => ["start", "end", "feedback"].includes(role) && !unitOf(header[column] ?? ""),
  );
  return (
    <>
      <div className={styles.fields}>
        {layout.roles.map((role, column) => (
          <Select
            key={column}
            label={header[column] || `Column ${column + 1}`}
            hint={isPrivate[column] && role === "ignore" && "May identify a child, so it is never kept."}
            options={
              isPrivate[column]
                ? ROLES.filter((option) => PRIVATE_ROLES.includes(option) || option.value === role)
                : ROLES
            }
            value={role}
            onChange={(chosen) => onChange({ ...layout, roles: layout.roles.with(column, chosen) })}
          />
        ))}
      </div>
      <Columns minWidth={240}>
        {needsUnit && (
          <Select
            label="Times that are plain numbers are in"
            options={[
              { value: "s", label: "Seconds" },
              { value: "ms", label: "Milliseconds" },
            ]}
            value={layout.unit}
            onChange={(unit) => onChange({ ...layout, unit })}
          />
        )}
        {layout.roles.includes("feedback") && layout.roles.includes("start") && (
          <Select
            label="Feedback times count from"
            options={[
              { value: "trial", label: "The trial's start" },
              { value: "recording", label: "The recording's start" },
            ]}
            value={layout.feedbackFrom}
            onChange={(feedbackFrom) => onChange({ ...layout, feedbackFrom })}
          />
        )}
      </Columns>
    </>
  );
}
