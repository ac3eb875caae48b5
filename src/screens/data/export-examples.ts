import { groups, index } from "d3-array";
import { FEWEST_PARTICIPANTS, splitByParticipant } from "../../stats/participant-split";
import type { DataTable } from "../../study/exchange/data-table";
import type { Sequence } from "../../study/records/features";
import { FeatureReader } from "../common/video/feature-reader";
import type { ExportContent } from "./export-content";

/** Fixed, so that the same participants get the same split in every export. */
const SPLIT_SEED = 1;

/** JSON Lines for machine learning: each row of the main table, with its split and any features that may leave. */
export async function writeExamples(study: string, content: ExportContent): Promise<Blob> {
  const { columns, rows: cells } = content.tables[0] as DataTable;
  const items = content.rows.map((row, at) => ({
    participant: row.participant.id,
    row,
    cells: cells[at] ?? [],
  }));
  const byParticipant = groups(items, (item) => item.participant);
  const split = byParticipant.length >= FEWEST_PARTICIPANTS ? splitByParticipant(items, SPLIT_SEED) : {};
  const sets = new Map(
    Object.entries<typeof items>(split).flatMap(([name, members]) =>
      members.map((item) => [item.participant, name]),
    ),
  );
  const reader = content.kind === "video" ? await FeatureReader.open(study) : null;
  const { disclosure } = content.setting;

  // A Blob for each participant, so that a study's features are never all in memory.
  const parts: Blob[] = [];
  for (const [participant, own] of byParticipant) {
    const features = index((await reader?.read(participant)) ?? [], ({ trial }) => trial.id);
    const lines = own.map(({ row, cells: values }) => {
      const found = "trial" in row ? features.get(row.trial.id) : undefined;
      // Word vectors can be turned back into the words.
      const allowed = Object.entries(found?.sequences ?? {}).filter(([modality]) =>
        modality === "words"
          ? disclosure.allows("transcripts", row.participant)
          : disclosure.covers(row.participant),
      );
      const plain = allowed.map(([modality, each]) => [
        modality,
        { version: found?.versions[modality], ...plainSequence(each) },
      ]);
      return `${JSON.stringify({
        ...Object.fromEntries(columns.map(({ name }, column) => [name, values[column]])),
        split: found?.set ?? sets.get(participant) ?? null,
        features: plain.length > 0 ? Object.fromEntries(plain) : undefined,
      })}\n`;
    });
    parts.push(new Blob(lines));
  }
  return new Blob(parts);
}

/** A step that was not measured is null. */
function plainSequence({ names, stepMs, values, present }: Sequence): object {
  const step = (at: number): number[] =>
    Array.from(values.subarray(at * names.length, (at + 1) * names.length), (value) =>
      Number(value.toPrecision(6)),
    );
  return {
    names,
    step_ms: stepMs,
    steps: Array.from(present, (isPresent, at) => (isPresent ? step(at) : null)),
  };
}
