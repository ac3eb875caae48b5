import { type ReactNode, useState } from "react";
import { download } from "../../device/downloads";
import type { Audience } from "../../study/exchange/disclosure";
import { Button, LinkButton } from "../../ui/button";
import { Select } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Card, Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { counted } from "../../ui/wording";
import { exportName } from "../common/exchange/export-name";
import { useSession } from "../common/session";
import { useInputsTask } from "./detector-tasks";
import type { Overview } from "./overview";
import { RemoveButton } from "./remove-button";
import { TableDialog, type TablePreview } from "./table-dialog";
import { WindowDialog } from "./window-dialog";

const AUDIENCES = [
  { value: "team", label: "The team: every student" },
  { value: "scientific", label: "Other researchers: by consent" },
  { value: "public", label: "The public: by consent" },
] as const;

export function TableCard({ overview }: { overview: Overview }): ReactNode {
  const { table } = overview;
  const [preview, setPreview] = useState<TablePreview | null>(null);
  const [notes, setNotes] = useState<string[]>([]);
  const [isEditing, setEditing] = useState(false);
  const opening = useInputsTask(async (api, _, file: File) =>
    setPreview({ file, ...(await api.previewTable(file)) }),
  );
  return (
    <Card
      title="Feature table"
      description={
        table.isImported
          ? "A ready-made table, which is used in place of the logs and posture."
          : windowWords(overview)
      }
      actions={
        <>
          {table.isImported ? (
            <RemoveButton name="the ready-made table" what="table" recordKey={[]} />
          ) : (
            <Button onPress={() => setEditing(true)}>Change window</Button>
          )}
          <FileButton onFiles={([file]) => opening.start(file)}>Import a ready-made table</FileButton>
        </>
      }
    >
      <TaskStatus task={opening} label="Opening the table" />
      {table.isImported && notes.map((note) => <Notice key={note}>{note}</Notice>)}
      {table.rows === 0 ? <Muted>{advice(overview)}</Muted> : <TableSummary table={table} />}
      {!table.isImported && <LeftOut overview={overview} />}
      {table.rows > 0 && <TableActions />}
      {preview && <TableDialog preview={preview} onImported={setNotes} onClose={() => setPreview(null)} />}
      {isEditing && <WindowDialog overview={overview} onClose={() => setEditing(false)} />}
    </Card>
  );
}

function advice({ observations, sources }: Overview): string {
  if (observations === 0)
    return "The study has no coded lessons yet. Code some, merge your observers' bundles under Data, or import a ready-made table.";
  return sources.length > 0
    ? "No log has events during a lesson. Check each log's clock offset above."
    : "No observation has features yet. Add a log or posture files above, or import a table that has the features already.";
}

function TableSummary({ table }: Pick<Overview, "table">): ReactNode {
  return (
    <>
      <p>
        {counted(table.rows, "observation")} of {counted(table.students, "student")}, with{" "}
        {table.modalities
          .map(([name, count]) => counted(count, name === "other" ? "feature" : `${name} feature`))
          .join(" and ")}
        .
      </p>
      <Table
        label="States"
        rows={table.states}
        columns={[
          { header: "State", cell: ({ name }) => name },
          { header: "Cases", cell: ({ cases }) => cases.toLocaleString("en"), alignEnd: true },
          { header: "Detector", cell: ({ tooFew }) => (tooFew ? `Left out: ${tooFew}` : "Yes") },
        ]}
      />
    </>
  );
}

function LeftOut({ overview: { observations, uncoded, untimed, table } }: { overview: Overview }): ReactNode {
  const reasons = [
    [uncoded, "with a ? or no agreed code"],
    [untimed, "from imported lessons without real times"],
    [table.rows > 0 ? observations - table.rows : 0, "with neither log events in their lesson nor posture"],
  ] as const;
  const words = reasons.flatMap(([count, reason]) =>
    count > 0 ? `${counted(count, "observation")} ${reason}` : [],
  );
  return words.length > 0 && <Muted>Left out: {words.join("; ")}.</Muted>;
}

function TableActions(): ReactNode {
  const { study } = useSession();
  const [audience, setAudience] = useState<Audience>("team");
  const exporting = useInputsTask(async (api) =>
    download(new File([await api.exportTable(study, audience)], exportName(study, "features", "csv"))),
  );
  return (
    <>
      <Row justify="space-between" align="end">
        <Row align="end" gap={2}>
          <Select label="Export for" options={AUDIENCES} value={audience} onChange={setAudience} />
          <Button onPress={() => exporting.start()}>Export with folds</Button>
        </Row>
        <LinkButton variant="primary" to="." search={{ section: "compare" }}>
          Next: compare models
        </LinkButton>
      </Row>
      <TaskStatus task={exporting} label="Writing the table" />
    </>
  );
}

function windowWords({ settings: { window } }: Overview): string {
  const end = window.lagMs > 0 ? `that end ${window.lagMs / 1000} s before` : "before";
  return `A row for each observation, with the features of the ${window.lengthMs / 1000} s ${end} its tap.`;
}
