import { type ReactNode, useState } from "react";
import { cueOutcomes, type GoldScore } from "../../study/agreement/gold-set";
import type { Item } from "../../study/agreement/items";
import { cueItem, levelItem } from "../../study/agreement/trial-cases";
import type { GoldSet } from "../../study/records/gold";
import { Button } from "../../ui/button";
import { Columns, Muted, Row, Stack } from "../../ui/layout";
import { Notice, type Tone } from "../../ui/notice";
import { Table } from "../../ui/table";
import { counted, percent } from "../../ui/wording";
import { LookGate } from "../common/look-gate";
import { useItems } from "../common/reliability/study-names";
import { TrialPlayer } from "../common/video/trial-player";
import type { MarkedTrial } from "./gold-attempts";

export const GOLD_VERDICTS: Record<GoldScore["verdict"], { words: string; tone: Tone }> = {
  passed: { words: "Passed", tone: "success" },
  failed: { words: "Below the pass mark", tone: "error" },
  "not-independent": { words: "Does not count", tone: "warning" },
};

/** Rounded down, so that a score under the pass mark is never shown as reaching it. */
export function scoreText(score: number | null): string {
  return score === null ? "nothing to score" : `${Math.floor(score * 100 + 1e-9)}%`;
}

export function GoldFeedback({
  set,
  score,
  trials,
}: {
  set: GoldSet;
  score: GoldScore;
  trials: readonly MarkedTrial[];
}): ReactNode {
  const items = useItems();
  const errors = ({ missed, wrong }: GoldScore["byCue"][number]): number => missed + wrong;
  const toPractise = score.byCue.filter((cue) => errors(cue) > 0).sort((a, b) => errors(b) - errors(a));
  return (
    <>
      <Notice tone={score.verdict === "passed" ? "success" : "warning"}>
        <strong>{GOLD_VERDICTS[score.verdict].words}.</strong> Cues: {scoreText(score.cues)}. Overall label:{" "}
        {scoreText(score.level)}. Each needs {percent(set.passMark)}, over {counted(trials.length, "trial")}.
        {score.verdict === "not-independent" &&
          " The coder saw a model's suggestions or other labels on some of them."}
        {score.verdict !== "passed" && " Another attempt needs a new set, with other trials."}
      </Notice>
      <LookGate trials={trials.map(({ trial }) => trial)}>
        <TrialReview trials={trials} items={items} />
        {toPractise.length > 0 && (
          <Stack gap={2}>
            <h3>Cues to practise</h3>
            <Table
              label="Cues to practise"
              rows={toPractise}
              columns={[
                { header: "Cue", cell: ({ cue }) => items.get(cueItem(cue))?.name ?? cue },
                { header: "Definition", cell: ({ cue }) => items.get(cueItem(cue))?.definition },
                { header: "Found", cell: ({ found }) => found, alignEnd: true },
                { header: "Missed", cell: ({ missed }) => missed, alignEnd: true },
                { header: "Marked in error", cell: ({ wrong }) => wrong, alignEnd: true },
              ]}
            />
          </Stack>
        )}
      </LookGate>
      <Muted>The score on cues is positive agreement: a cue that is absent for both earns nothing.</Muted>
    </>
  );
}

function TrialReview({
  trials,
  items,
}: {
  trials: readonly MarkedTrial[];
  items: ReadonlyMap<string, Item>;
}): ReactNode {
  const [index, setIndex] = useState(0);
  const differing = trials
    .map((marked) => ({ ...marked, rows: differences(marked) }))
    .filter(({ rows }) => rows.length > 0);
  const shown = differing[index];
  if (!shown) return <p>Every trial matches its answer.</p>;
  const nameOf = (item: string, value: string | null | undefined): string =>
    value ? (items.get(item)?.values.get(value) ?? value) : "Not coded";
  return (
    <Stack gap={2}>
      <Row justify="space-between">
        <h3>
          Trials that differ: {index + 1} of {differing.length}
        </h3>
        <Row gap={2}>
          <Button isDisabled={index === 0} onPress={() => setIndex(index - 1)}>
            Previous
          </Button>
          <Button isDisabled={index === differing.length - 1} onPress={() => setIndex(index + 1)}>
            Next
          </Button>
        </Row>
      </Row>
      <Columns>
        <TrialPlayer key={shown.trial.id} trial={shown.trial} sound />
        <Table
          label="Differences from the answer"
          rows={shown.rows}
          columns={[
            { header: "Code", cell: ({ item }) => items.get(item)?.name ?? item },
            { header: "Coded", cell: ({ item, given }) => nameOf(item, given) },
            { header: "Answer", cell: ({ item, answer }) => <strong>{nameOf(item, answer)}</strong> },
          ]}
        />
      </Columns>
    </Stack>
  );
}

function differences({ answer, given }: MarkedTrial) {
  const cues = cueOutcomes(answer, given)
    .filter(({ outcome }) => outcome !== "found")
    .map(({ cue }) => ({ item: cueItem(cue), given: given.marks[cue], answer: answer.marks[cue] }));
  const level = { item: levelItem("muted"), given: given.level, answer: answer.level };
  return answer.level === null || answer.level === given.level ? cues : [...cues, level];
}
