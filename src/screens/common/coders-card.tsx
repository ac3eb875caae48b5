import type { ReactNode } from "react";
import { bodies } from "../../study/record-kind";
import { type Coder, coderKind } from "../../study/records/coder";
import { Select } from "../../ui/fields";
import { Card, Columns } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { CoderForm } from "./coder-form";
import { useCommit, useRecords, useSession } from "./session";

const ROLES = [
  { value: "coder", label: "Coder" },
  { value: "lead", label: "Lead" },
] as const;

/** The study's coders and their roles, for the Set up tab. */
export function CodersCard(): ReactNode {
  const { study, coder: me } = useSession();
  const coders = bodies(useRecords(coderKind)).toSorted((a, b) => a.name.localeCompare(b.name));
  const commit = useCommit();
  const save = useTask((_, coder: Coder) => commit([coderKind.put(coder)]));
  const role = (coder: Coder): ReactNode => (
    <Select
      label={`Role of ${coder.name}`}
      hideLabel
      options={ROLES}
      value={coder.role}
      onChange={(value) => save.start({ ...coder, role: value })}
      // Nobody changes their own role, so a study always keeps a lead.
      disabled={me.role !== "lead" || coder.id === me.id}
    />
  );
  return (
    <Card
      title="Coders"
      description="A lead sets the study up, sees everyone's labels and settles disagreements."
    >
      <Columns>
        <Table
          label="Coders"
          rows={coders}
          rowKey={(coder) => coder.id}
          columns={[
            { header: "Name", cell: (coder) => coder.name },
            { header: "Role", cell: role },
          ]}
        />
        <CoderForm study={study.id} author={me.id} label="New coder's name" action="Add coder" />
      </Columns>
      <ErrorNotice error={save.error} />
    </Card>
  );
}
