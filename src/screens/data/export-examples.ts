import { group, groups } from "d3-array";
import { FEWEST_PARTICIPANTS, splitByParticipant } from "../../stats/participant-split";
import type { DataTable } from "../../study/data-table";
import type { Sequence } from "../../study/records/features";
import { readMeasurableTrials, readRelativeFeatures } from "../common/feature-cache";
import type { ExportContent } from "./export-content";

/** Fixed, so that the same participants get the same split in every export. */
const SPLIT_SEED = 1;

/** JSON Lines for machine learning: each row of the main table, with its split and any features that may leave. */
export async function writeExamples(study: string, content: ExportContent): Promise<Blob> {
  const { columns, rows: cells } = content.tables[0] as DataTable;
  const items = content.rows.map((row, index) => ({
    participant: row.participant.id,
    row,
    cells: cells[index] ?? [],
  }));
  const byParticipant = groups(items, (item) => item.participant);
  const split = byParticipant.length >= FEWEST_PARTICIPANTS ? splitByParticipant(items, SPLIT_SEED) : {};
  const sets = new Map(
    Object.entries<typeof items>(split).flatMap(([name, members]) =>
      members.map((item) => [item.participant, name]),
    ),
  );
  const measurable = group(
    content.kind === "video" ? await readMeasurableTrials(study) : [],
    ({ trial }) => trial.participant,
  );

  // A Blob for each participant, so that a study's features are never all in memory.
  const parts: Blob[] = [];
  for (const [participant, own] of byParticipant) {
    const mayLeave = own.every(({ row }) => content.setting.disclosure.covers(row.participant));
    const features = await readRelativeFeatures(study, (mayLeave && measurable.get(participant)) || []);
    const lines = own.map(({ row, cells: values }) => {
      const sequences = "trial" in row ? features.get(row.trial.id) : undefined;
      return `${JSON.stringify({
        ...Object.fromEntries(columns.map(({ name }, column) => [name, values[column]])),
        split: sets.get(participant) ?? null,
        features:
          sequences &&
          Object.fromEntries(Object.entries(sequences).map(([name, each]) => [name, plainSequence(each)])),
      })}\n`;
    });
    parts.push(new Blob(lines));
  }
  return new Blob(parts);
}

/** A step that was not measured is null. */
function plainSequence({ names, stepMs, values, present }: Sequence): object {
  const step = (index: number): number[] =>
    Array.from(values.subarray(index * names.length, (index + 1) * names.length), (value) =>
      Number(value.toPrecision(6)),
    );
  return {
    names,
    step_ms: stepMs,
    steps: Array.from(present, (isPresent, index) => (isPresent ? step(index) : null)),
  };
}
