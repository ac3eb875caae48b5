import { bisectRight, cumsum, range } from "d3-array";
import { randomNormal } from "d3-random";
import { writeCsv } from "../src/formats/csv";
import { seededRandom } from "../src/stats/random";

export interface Simulation {
  rows: number;
  students: number;
  /** Columns of each modality. */
  posture: number;
  log: number;
  /** Each state's share of the rows. */
  shares: Record<string, number>;
  /** How far, in standard deviations, a state moves the few features that show it. */
  signal: number;
  seed: number;
}

/** The size of the multi-task paper's data. */
export const PAPER_SIZE = {
  rows: 755,
  students: 119,
  posture: 101,
  log: 39,
  shares: { engaged: 0.585, confused: 0.234, bored: 0.098, frustrated: 0.043, surprised: 0.04 },
  signal: 0.5,
};

const STAYS = 0.3;
const CLASSES = 4;

/** A feature table as CSV. States persist, each student has a level of their own in every feature, and logs are skewed. */
export function simulatedFeatures({
  rows,
  students,
  posture,
  log,
  shares,
  signal,
  seed,
}: Simulation): string {
  const random = seededRandom(seed);
  const normal = randomNormal.source(random)();
  const states = Object.keys(shares);
  const upTo = cumsum(Object.values(shares));
  const names = [
    ...range(posture).map((at) => `posture_${at + 1}`),
    ...range(log).map((at) => `log_${at + 1}`),
  ];
  const effects = states.map(() =>
    names.map(() => (random() < 8 / names.length ? signal * Math.sign(normal()) : 0)),
  );
  const levels = range(students).map(() => names.map(() => 0.5 * normal()));
  const last = new Map<number, number>();
  const table = range(rows).map((row) => {
    const student = row % students;
    const drawn = Math.min(states.length - 1, bisectRight(upTo, random()));
    const state = (random() < STAYS ? last.get(student) : undefined) ?? drawn;
    last.set(student, state);
    const values = names.map((_, at) => {
      const value = levels[student]![at]! + effects[state]![at]! + normal();
      return Number((at < posture ? value : Math.exp(value / 2)).toFixed(4));
    });
    return [
      `S${student + 1}`,
      `C${student % CLASSES}`,
      row,
      ...states.map((_, at) => Number(at === state)),
      ...values,
    ];
  });
  return writeCsv(["student", "class", "time", ...states, ...names], table);
}
