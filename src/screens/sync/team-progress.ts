import { group, least, max, sum } from "d3-array";
import { meetsCriterion } from "../../stats/criterion";
import type { Estimate } from "../../stats/estimate";
import type { VariableReport } from "../../stats/variable-report";
import type { Current } from "../../study/record-kind";
import type { Label } from "../../study/records/label";
import type { Lesson } from "../../study/records/lesson";
import type { Observation } from "../../study/records/observation";
import { queueOf, type QueueSources } from "../../study/video/queue";
import { QueueProgress } from "../../study/video/queue-progress";

/** `lastAtMs` is by the clock of the device on which they worked. */
export type CoderProgress = { coder: string; lastAtMs: number | null } & (
  | { kind: "video"; queued: number; muted: number; unmuted: number }
  | { kind: "classroom"; lessons: number; open: number; rounds: number; observations: number }
);

/** Two coders on the codes whose kappa is defined for them. */
export interface PairAgreement {
  names: [string, string];
  n: number;
  met: number;
  judged: number;
  lowest: { code: string; kappa: Estimate } | null;
}

export function videoProgress(
  coders: readonly string[],
  sources: QueueSources,
  labels: readonly Current<Label>[],
): CoderProgress[] {
  const byCoder = group(labels, ({ body }) => body.coder);
  return coders.map((coder) => {
    const own = byCoder.get(coder) ?? [];
    const progress = new QueueProgress(queueOf(coder, sources), own);
    return {
      kind: "video",
      coder,
      lastAtMs: max(own, ({ at }) => at) ?? null,
      queued: progress.queue.length,
      muted: progress.finishedCount("muted"),
      unmuted: progress.finishedCount("unmuted"),
    };
  });
}

/** Practice does not count. `observations` are the coded rows of data lessons. */
export function classroomProgress(
  coders: readonly string[],
  lessons: readonly Lesson[],
  observations: readonly Current<Observation>[],
): CoderProgress[] {
  const byLesson = group(observations, ({ body }) => body.lesson);
  const rowsOf = ({ id }: Lesson): Current<Observation>[] => byLesson.get(id) ?? [];
  return coders.map((coder) => {
    const own = lessons.filter((lesson) => lesson.coder === coder && lesson.purpose !== "practice");
    const data = own.filter(({ purpose }) => purpose === "data");
    return {
      kind: "classroom",
      coder,
      lastAtMs: max(own.flatMap(rowsOf), ({ at }) => at) ?? null,
      lessons: data.length,
      rounds: own.length - data.length,
      open: own.filter(({ ended }) => ended === null).length,
      observations: sum(data.flatMap(rowsOf), ({ body }) => Number(body.outcome === "coded")),
    };
  });
}

export function pairAgreement(
  coders: readonly string[],
  variables: readonly VariableReport[],
  criterion: number,
): PairAgreement[] {
  const figures = variables.flatMap(({ name, pairs }) => pairs.map((pair) => ({ ...pair, code: name })));
  figures.sort((a, b) => a.first - b.first || a.second - b.second);
  return Array.from(group(figures, ({ first, second }) => `${first}/${second}`).values(), (ofPair) => {
    const { first, second } = ofPair[0]!;
    const defined = ofPair.flatMap(({ code, kappa }) => (kappa.kind === "value" ? { code, kappa } : []));
    return {
      names: [coders[first]!, coders[second]!],
      n: max(ofPair, ({ n }) => n) ?? 0,
      met: defined.filter(({ kappa }) => meetsCriterion(kappa.value, criterion)).length,
      judged: defined.length,
      lowest: least(defined, ({ kappa }) => kappa.value) ?? null,
    };
  });
}
