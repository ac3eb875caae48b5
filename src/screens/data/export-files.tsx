import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Remote } from "comlink";
import { Download, Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { download } from "../../device/downloads";
import { runInWorker } from "../../device/worker-task";
import { studyQuery } from "../../store/queries";
import type { Value } from "../../study/exchange/data-table";
import { DE_IDENTIFIED } from "../../study/exchange/disclosure";
import { Button, LinkButton } from "../../ui/button";
import { Select } from "../../ui/fields";
import { Card, EmptyState, Muted, Row, Stack } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { Progress, TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { exportName } from "../common/exchange/export-name";
import { useLook } from "../common/look-gate";
import { useSession } from "../common/session";
import { FORMAT_OFFERS } from "./export-formats";
import { ExportOptions, type ExportOptionValues } from "./export-options";
import type { ExportFormat, ExportPreview, ExportWorker } from "./export.worker";
import styles from "./data.module.css";

export function ExportFiles(): ReactNode {
  const { study, coder } = useSession();
  const [options, setOptions] = useState<ExportOptionValues>({ ...DE_IDENTIFIED, labels: "per-coder" });
  const [format, setFormat] = useState<ExportFormat>("csv");
  const request = { ...options, study, viewer: coder };
  const query = useQuery({
    ...studyQuery(study.id, ["export", request], "all", ({ signal }) =>
      inWorker((api) => api.preview(request), signal),
    ),
    placeholderData: keepPreviousData,
  });
  const writing = useTask(async ({ signal }, table?: string) => {
    const blob = await inWorker(
      (api) => (table ? api.writeTable(request, table) : api.write(request, format)),
      signal,
    );
    download(
      new File(
        [blob],
        table ? exportName(study, table, "csv") : exportName(study, format, FORMAT_OFFERS[format].extension),
      ),
    );
  });
  const preview = query.data;
  const isEmpty = preview?.tables[0]?.rowCount === 0;
  const isBusy = !preview || query.isFetching || writing.isRunning;
  const formats = Object.entries(FORMAT_OFFERS).filter(([, { only = study.kind }]) => only === study.kind);

  return (
    <>
      <Card
        title="Export a dataset"
        description="De-identified unless you choose otherwise: study codes, labels and times."
      >
        <ExportOptions kind={study.kind} value={options} onChange={setOptions} />
        {preview && <Omissions preview={preview} options={options} />}
        <Row align="end">
          <Select
            label="Format"
            options={formats.map(([value, { label }]) => ({ value: value as ExportFormat, label }))}
            value={format}
            onChange={setFormat}
          />
          <Button variant="primary" isDisabled={isBusy || isEmpty} onPress={() => writing.start()}>
            <Download aria-hidden /> Export
          </Button>
        </Row>
        <Muted>{FORMAT_OFFERS[format].hint}</Muted>
        <TaskStatus task={writing} label="Writing the export" />
      </Card>
      <ErrorNotice error={query.error} />
      {query.isPending && <Progress label="Reading the study" share={null} />}
      {isEmpty && preview.closed.length === 0 && (
        <EmptyState
          title="Nothing to export yet"
          action={
            <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
              Start coding
            </LinkButton>
          }
        >
          Finished labels appear here. Practice, excluded trials and records in conflict never do.
        </EmptyState>
      )}
      {preview && !isEmpty && (
        <Card title="What leaves" description="Every column of the export, with its first rows.">
          {preview.tables.map((table) => (
            <TablePreview
              key={table.name}
              table={table}
              isDisabled={isBusy}
              onDownload={() => writing.start(table.name)}
            />
          ))}
        </Card>
      )}
    </>
  );
}

function Omissions({
  preview: { closed, dropped, uncovered },
  options,
}: {
  preview: ExportPreview;
  options: ExportOptionValues;
}): ReactNode {
  const { study, coder } = useSession();
  const look = useLook(closed);
  const withheld = study.kind === "video" ? "features, notes, transcripts and file names" : "notes";
  return (
    <>
      {closed.length > 0 && (
        <Notice tone="warning">
          <Stack gap={2}>
            <p>
              This leaves out {counted(closed.length, "coded trial")} that you have not finished, to keep your
              coding blind.
              {coder.role === "lead" &&
                " If you include them, that is recorded, and what you code there afterwards stays out of reliability."}
            </p>
            {coder.role === "lead" && (
              <Row>
                <Button onPress={() => look.start()} isPending={look.isRunning}>
                  <Eye aria-hidden /> Include them
                </Button>
              </Row>
            )}
          </Stack>
        </Notice>
      )}
      <ErrorNotice error={look.error} />
      {dropped > 0 && (
        <Notice tone="warning">
          The rule for final labels dropped {counted(dropped, "value")}, which will be empty. The Agreement
          tab says why.
        </Notice>
      )}
      {uncovered > 0 && (study.kind === "video" || options.extras.includes("notes")) && (
        <Notice>
          The consent of {counted(uncovered, "participant")} does not reach this audience. Their labels are
          exported; their {withheld} are not.
        </Notice>
      )}
    </>
  );
}

function TablePreview({
  table,
  isDisabled,
  onDownload,
}: {
  table: ExportPreview["tables"][number];
  isDisabled: boolean;
  onDownload: () => void;
}): ReactNode {
  const { name, description, columns, rows, rowCount } = table;
  if (rowCount === 0) return null;
  return (
    <Stack gap={2} className={styles.preview}>
      <Row justify="space-between">
        <div>
          <h3>{name}</h3>
          <Muted>
            {description} {counted(rowCount, "row")}.
          </Muted>
        </div>
        <Button onPress={onDownload} isDisabled={isDisabled}>
          <Download aria-hidden /> {name}.csv
        </Button>
      </Row>
      <Table<Value[]>
        label={name}
        rows={rows}
        columns={columns.map((column, index) => ({ header: column.name, cell: (row) => row[index] }))}
      />
    </Stack>
  );
}

function inWorker<Result>(
  task: (api: Remote<ExportWorker>) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  return runInWorker(
    new Worker(new URL("./export.worker.ts", import.meta.url), { type: "module" }),
    task,
    signal,
  );
}
