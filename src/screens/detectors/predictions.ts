import { mean, pairs, range, sort } from "d3-array";
import { Interaction } from "../../features/interaction-features";
import { postureMeasurer } from "../../features/posture-features";
import { findColumn } from "../../formats/columns";
import { type Cell, writeCsv } from "../../formats/csv";
import { featureValues } from "../../formats/feature-table";
import type { Table } from "../../formats/table";
import { detectorScores } from "../../learn/detectors/fitting";
import { readBodies } from "../../store/reads";
import { variableName } from "../../study/exchange/data-table";
import type { Detector } from "../../study/records/detector";
import { postureStreamKind } from "../../study/records/posture";
import type { StudyInputs } from "./study-inputs";

export interface Predictions {
  csv: string;
  rows: number;
  /** For each state, the share of rows in which it is detected. */
  shares: number[];
  /** For each kind of feature that the detector reads, the rows that had none of it. */
  lacking: { modality: string; rows: number }[];
}

/** A longer silence is a break between lessons, and gets no predictions. */
const LONGEST_IDLE_MS = 600_000;

/** A prediction for each window in which a student was at the software or, without a chosen log, before the sensor. */
export async function predictStreams(
  inputs: StudyInputs,
  detector: Detector,
  source: string | null,
  onProgress: (share: number) => void,
): Promise<{ about: Cell[][]; rows: Float64Array[] }> {
  const { lengthMs } = detector.window!;
  const interaction = new Interaction(
    inputs.sources.filter(({ id }) => source === null || id === source),
    inputs.logs,
  );
  const endsOver = (fromMs: number, toMs: number): number[] =>
    range(Math.ceil(fromMs / lengthMs), Math.ceil(toMs / lengthMs) + 1).map((step) => step * lengthMs);
  const students = sort(inputs.participants.values(), ({ code }) => code);
  const [about, rows]: [Cell[][], Float64Array[]] = [[], []];
  for (const [done, { id, code }] of students.entries()) {
    const streams = (await readBodies(inputs.study, postureStreamKind, id)).map((stream) => ({
      fromMs: stream.anchorMs,
      toMs: stream.anchorMs + stream.timesMs.at(-1)!,
      measure: postureMeasurer(stream),
    }));
    const timesMs = interaction.timesMs(id);
    const ends = new Set([
      ...timesMs.flatMap((atMs) => endsOver(atMs, atMs)),
      ...pairs(timesMs).flatMap(([fromMs, toMs]) =>
        toMs - fromMs <= LONGEST_IDLE_MS ? endsOver(fromMs, toMs) : [],
      ),
      ...streams.flatMap(({ fromMs, toMs }) => (source === null ? endsOver(fromMs, toMs) : [])),
    ]);
    for (const endMs of sort(ends)) {
      const logged = interaction.features(id, endMs - lengthMs, endMs);
      const posture = new Map(streams.flatMap(({ fromMs, measure }) => [...measure(0, endMs - fromMs)]));
      // A type of event that these logs never have happened no times.
      const absent = (name: string): number => (logged.size > 0 && name.startsWith("log_count_") ? 0 : NaN);
      rows.push(
        Float64Array.from(
          detector.features,
          ({ name }) => logged.get(name) ?? posture.get(name) ?? absent(name),
        ),
      );
      about.push([code, new Date(endMs).toISOString()]);
    }
    onProgress((done + 1) / students.length);
  }
  if (rows.length === 0)
    throw new Error("There is no log or posture to apply it to. Import some under Inputs.");
  return { about, rows };
}

/** A table's rows in the detector's order of features. Its own ids stay behind: the line number joins them up again. */
export function tableRows(table: Table, detector: Detector): { about: Cell[][]; rows: Float64Array[] } {
  const used = usedColumns(detector);
  const columns = used.map((at) => {
    const { name } = detector.features[at]!;
    const column = table.header.includes(name)
      ? table.header.indexOf(name)
      : findColumn(table.header, [name]);
    if (column < 0) throw new Error(`The table has no column “${name}”, which the detector reads.`);
    return column;
  });
  const rows = featureValues(table, columns).map((values) => {
    const row = new Float64Array(detector.features.length).fill(NaN);
    for (const [at, feature] of used.entries()) row[feature] = values[at]!;
    return row;
  });
  return { about: table.rows.map(({ line }) => [line]), rows };
}

export function predictionsOf(
  detector: Detector,
  aboutHeader: readonly string[],
  { about, rows }: { about: Cell[][]; rows: Float64Array[] },
  simulated: boolean,
): Predictions {
  const scores = detector.states.map((state) => detectorScores(state, rows));
  if (scores.some((own) => own.some(Number.isNaN)))
    throw new Error("The detector is damaged. Export it again.");
  const used = usedColumns(detector);
  const lacking = [...new Set(used.map((at) => detector.features[at]!.modality))].map((modality) => {
    const own = used.filter((at) => detector.features[at]!.modality === modality);
    return { modality, rows: rows.filter((row) => own.every((at) => Number.isNaN(row[at]))).length };
  });
  if (lacking.every((each) => each.rows === rows.length))
    throw new Error("These data have none of the features that the detector reads.");
  const mark = simulated || detector.simulated ? ["simulated"] : [];
  return {
    csv: writeCsv(
      [...aboutHeader, ...detector.states.map(({ name }) => variableName(name)), ...mark],
      about.map((cells, at) => [
        ...cells,
        ...scores.map((own) => Number(own[at]!.toFixed(4))),
        ...mark.map(() => "yes"),
      ]),
    ),
    rows: rows.length,
    shares: scores.map((own) => mean(own, (score) => Number(score >= 0.5)) ?? 0),
    lacking: lacking.filter((each) => each.rows > 0),
  };
}

function usedColumns({ states, features }: Detector): number[] {
  const used = new Set(states.flatMap(({ scaling }) => scaling.columns));
  return range(features.length).filter((at) => used.has(at));
}
