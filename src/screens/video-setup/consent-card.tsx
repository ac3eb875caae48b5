import { rollup } from "d3-array";
import { type ReactNode, useState } from "react";
import { readRecord } from "../../store/reads";
import { CONSENT_LEVELS, type Participant, participantKind } from "../../study/records/participant";
import type { GridRow } from "../../study/video/trial-grid";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { type Option, RadioGroup, Select } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Muted } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useCommit, useSession } from "../common/session";

const CONSENTS: Option<Participant["consent"]>[] = [
  { value: "none", label: "None: not to be coded" },
  { value: "private", label: "Private: the team only" },
  { value: "scientific", label: "Scientific: other researchers may see recordings" },
  { value: "public", label: "Public: anyone may see recordings" },
];

export function ConsentCard({ rows }: { rows: readonly GridRow[] }): ReactNode {
  const [isSettingAll, setSettingAll] = useState(false);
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
      description={
        "Exports leave out the features, notes and transcripts of anyone whose consent does not reach their audience. " +
        `Shown here: ${totals.join(", ")}.`
      }
      actions={rows.length > 1 && <Button onPress={() => setSettingAll(true)}>Set for all</Button>}
    >
      {isSettingAll && <EveryoneDialog rows={rows} onClose={() => setSettingAll(false)} />}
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
  const setConsent = useSetConsent();
  const save = useTask((_, chosen: Participant["consent"]) => setConsent([id], chosen));
  return (
    <>
      <Select {...labelling} options={CONSENTS} value={consent} onChange={save.start} />
      <ErrorNotice error={save.error} />
    </>
  );
}

function EveryoneDialog({ rows, onClose }: { rows: readonly GridRow[]; onClose: () => void }): ReactNode {
  const setConsent = useSetConsent();
  const [consent, choose] = useState<Participant["consent"]>("private");
  // A refusal is undone one participant at a time, never in passing.
  const ids = rows.filter((row) => row.consent !== "none").map(({ id }) => id);
  return (
    <Dialog title={`Consent of ${counted(ids.length, "participant")}`} onClose={onClose}>
      <Form action="Set consent" onSubmit={() => setConsent(ids, consent).then(onClose)} onCancel={onClose}>
        <RadioGroup label="They agreed to" options={CONSENTS.slice(1)} value={consent} onChange={choose} />
        <Muted>This changes the participants shown. Anyone whose consent is “None” keeps that.</Muted>
      </Form>
    </Dialog>
  );
}

function useSetConsent(): (ids: readonly string[], consent: Participant["consent"]) => Promise<void> {
  const { study } = useSession();
  const commit = useCommit();
  return (ids, consent) =>
    commit(async () => {
      const stored = await Promise.all(ids.map((id) => readRecord(study.id, participantKind, id)));
      return stored.flatMap((each) =>
        each ? participantKind.put({ ...each.body, consent, consentStated: true }) : [],
      );
    });
}
