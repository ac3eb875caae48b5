import { Link } from "@tanstack/react-router";
import { Flag } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { bodies, type Current } from "../../study/record-kind";
import { codebookKind, type Pass } from "../../study/records/codebook";
import { amendmentKind, type Label } from "../../study/records/label";
import { participantKind } from "../../study/records/participant";
import { PASSES } from "../../study/video/blinding";
import type { CodableTrial } from "../../study/video/queue";
import { codebookFor, isFinished, PASS_NAMES } from "../../study/video/two-pass";
import { Button } from "../../ui/button";
import { Select } from "../../ui/fields";
import { Card, Muted, Row } from "../../ui/layout";
import { Badge } from "../../ui/notice";
import { Table } from "../../ui/table";
import { useBlinding } from "../common/blinding";
import { useRecords, useSession } from "../common/session";
import { TrialHistory } from "../common/video/trial-history";

const PAGE_ROWS = 25;

interface Entry {
  number: number;
  trial: CodableTrial;
  /** Each pass's label as it stands, with any amendment. */
  passes: Partial<Record<Pass, { label: Label; isAmended: boolean }>>;
}

const FILTERS = [
  { value: "all", label: "All trials", keeps: () => true },
  { value: "finished", label: "Finished", keeps: (entry: Entry) => isFinished(entry.passes.unmuted?.label) },
  {
    value: "unfinished",
    label: "Not finished",
    keeps: (entry: Entry) => !isFinished(entry.passes.unmuted?.label),
  },
  { value: "flagged", label: "Flagged", keeps: isFlagged },
  {
    value: "amended",
    label: "Amended",
    keeps: (entry: Entry) => PASSES.some((pass) => entry.passes[pass]?.isAmended),
  },
];

export function TrialList({ queue, labels }: { queue: CodableTrial[]; labels: Current<Label>[] }): ReactNode {
  const { coder } = useSession();
  const amendments = useRecords(amendmentKind, coder.id);
  const codes = new Map(useRecords(participantKind).map(({ body }) => [body.id, body.code]));
  const blinding = useBlinding();
  const [filter, setFilter] = useState("all");
  const [wantedPage, setPage] = useState(0);
  const [history, setHistory] = useState<Entry | null>(null);

  const entries = useMemo(
    () => entriesOf(queue, bodies(labels), bodies(amendments)),
    [queue, labels, amendments],
  );
  const kept = entries.filter((entry) => FILTERS.find(({ value }) => value === filter)?.keeps(entry));
  const pages = Math.ceil(kept.length / PAGE_ROWS);
  const page = Math.min(wantedPage, pages - 1);
  const identify = ({ trial }: Entry): string =>
    blinding.isOpen(trial.id) ? `${codes.get(trial.participant)}, trial ${trial.name}` : "Hidden";
  const historyButton = (entry: Entry): ReactNode =>
    entry.passes.muted && (
      <Button
        variant="quiet"
        aria-label={`History of clip ${entry.number}`}
        onPress={() => setHistory(entry)}
      >
        History
      </Button>
    );
  const chooseFilter = (value: string): void => {
    setFilter(value);
    setPage(0);
  };

  return (
    <Card
      title="Your trials"
      description="In your own shuffled order. Who a clip shows stays hidden until you finish both its passes."
      actions={<Select label="Show" hideLabel options={FILTERS} value={filter} onChange={chooseFilter} />}
    >
      {kept.length === 0 ? (
        <Muted>None of your trials is of this kind.</Muted>
      ) : (
        <Table
          label="Your trials"
          rows={kept.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)}
          rowKey={({ trial }) => trial.id}
          columns={[
            { header: "Clip", cell: ({ number }) => number.toLocaleString("en") },
            { header: "Participant", cell: identify },
            ...PASSES.map((pass) => ({
              header: PASS_NAMES[pass],
              cell: (entry: Entry) => <PassLink entry={entry} pass={pass} />,
            })),
            { header: "Notes", cell: (entry) => <Notes entry={entry} /> },
            { header: "History", cell: historyButton, alignEnd: true },
          ]}
        />
      )}
      {pages > 1 && (
        <Row justify="end">
          <Muted>
            Page {page + 1} of {pages}
          </Muted>
          <Button isDisabled={page === 0} onPress={() => setPage(page - 1)}>
            Previous
          </Button>
          <Button isDisabled={page === pages - 1} onPress={() => setPage(page + 1)}>
            Next
          </Button>
        </Row>
      )}
      {history && (
        <TrialHistory trial={history.trial.id} number={history.number} onClose={() => setHistory(null)} />
      )}
    </Card>
  );
}

function PassLink({ entry, pass }: { entry: Entry; pass: Pass }): ReactNode {
  const { study } = useSession();
  const codebooks = bodies(useRecords(codebookKind));
  if (pass === "unmuted" && !isFinished(entry.passes.muted?.label)) return "After the muted pass";
  const { label = null, isAmended } = entry.passes[pass] ?? {};
  const level = codebookFor(label, codebooks).label.levels.find(({ id }) => id === label?.level);
  const text = isFinished(label) ? (level?.name ?? "Finished") : label ? "Continue" : "Code";
  return (
    <Row gap={2}>
      <Link
        to="/study/$studyId/pass/$pass/$trialId"
        params={{ studyId: study.id, pass, trialId: entry.trial.id }}
        aria-label={`${text}: clip ${entry.number}, ${pass}`}
      >
        {text}
      </Link>
      {isAmended && <Badge>Amended</Badge>}
    </Row>
  );
}

function Notes({ entry }: { entry: Entry }): ReactNode {
  return (
    <Row gap={2}>
      {isFlagged(entry) && (
        <Badge tone="warning">
          <Flag aria-hidden /> Flagged
        </Badge>
      )}
      {PASSES.flatMap((pass) => entry.passes[pass]?.label.note || []).join(" · ")}
    </Row>
  );
}

function isFlagged(entry: Entry): boolean {
  return PASSES.some((pass) => entry.passes[pass]?.label.flagged);
}

function entriesOf(queue: CodableTrial[], labels: Label[], amendments: Label[]): Entry[] {
  const entries = queue.map((trial, position): Entry => ({ number: position + 1, trial, passes: {} }));
  const passesOf = new Map(entries.map(({ trial, passes }) => [trial.id, passes]));
  for (const [index, label] of [...labels, ...amendments].entries()) {
    const passes = passesOf.get(label.trial);
    if (passes) passes[label.pass] = { label, isAmended: index >= labels.length };
  }
  return entries;
}
