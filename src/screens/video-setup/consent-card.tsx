import { rollup } from "d3-array";
import type { ReactNode } from "react";
import { readRecord } from "../../store/reads";
import { CONSENT_LEVELS, type Participant, participantKind } from "../../study/records/participant";
import type { GridRow } from "../../study/video/trial-grid";
import { type Option, Select } from "../../ui/fields";
import { Card } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useCommit, useSession } from "../common/session";

const CONSENTS: Option<Participant["consent"]>[] = [
  { value: "none", label: "None: not to be coded" },
  { value: "private", label: "Private: the team only" },
  { value: "scientific", label: "Scientific: other researchers may see recordings" },
  { value: "public", label: "Public: anyone may see recordings" },
];

export function ConsentCard({ rows }: { rows: readonly GridRow[] }): ReactNode {
  const counts = rollup(
    rows,
    (alike) => alike.length,
    (row) => row.consent,
  );
  const totals = CONSENT_LEVELS.filter((level) => counts.has(level)).map(
    (level) => `${counts.get(level)} ${level}`,
  );
  return (
    <Card
      title="Consent"
      description={`Exports leave out the features, notes and transcripts of anyone whose consent does not reach their audience. Shown here: ${totals.join(", ")}.`}
    >
      <LongTable
        label="Consent"
        rows={rows}
        rowKey={({ id }) => id}
        columns={[
          { header: "Participant", cell: ({ code }) => code },
          {
            header: "Consent",
            cell: (row) => (
              <ConsentField label={`Sharing level of ${row.code}`} hideLabel participant={row} />
            ),
          },
        ]}
      />
    </Card>
  );
}

export function ConsentField({
  participant: { id, consent },
  ...labelling
}: {
  label: string;
  hideLabel?: boolean;
  participant: Pick<Participant, "id" | "consent">;
}): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const save = useTask((_, chosen: Participant["consent"]) =>
    commit(async () => {
      const stored = await readRecord(study.id, participantKind, id);
      return stored ? [participantKind.put({ ...stored.body, consent: chosen, consentStated: true })] : [];
    }),
  );
  return (
    <>
      <Select {...labelling} options={CONSENTS} value={consent} onChange={save.start} />
      <ErrorNotice error={save.error} />
    </>
  );
}
