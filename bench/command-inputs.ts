import { range } from "d3-array";
import { writeBorisProject } from "../src/formats/boris-project";
import { writeCsv } from "../src/formats/csv";
import { writeDatavyu } from "../src/formats/datavyu";
import { writeElan } from "../src/formats/elan";
import { writeHartLog } from "../src/formats/hart-log";
import { writeWebVtt } from "../src/formats/subtitles";
import { writeWorkbook } from "../src/formats/table-files";
import { writeTextGrid } from "../src/formats/textgrid";
import type { Random } from "../src/stats/random";
import { type Annotation, annotation } from "../src/study/exchange/annotation";

/** Makes a simulated file with this many rows or events. */
export type Input = (size: number, random: Random) => string | Promise<Blob>;

const AFFECT = ["concentrating", "bored", "confused", "frustrated", "surprised", "anxious"];
const CUES = ["Smile", "Delay", "Head tilt", "Look away"];
const OBSERVATION_HEADER = ["lesson", "student", "observer", "time_ms", "affect", "behaviour"];
const LESSON_TURNS = 140;
const CLASS_SIZE = 28;

export const ratings: Input = (size, random) =>
  writeCsv(
    ["participant", "trial", "AA", "BB"],
    range(size).map((unit) => {
      const first = pick(AFFECT, random);
      return [`p${Math.floor(unit / 30)}`, unit % 30, first, random() < 0.7 ? first : pick(AFFECT, random)];
    }),
  );

export const timedEvents: Input = (size, random) =>
  writeCsv(
    ["clip", "coder", "code", "onset_ms", "offset_ms"],
    range(size).map((row) => {
      const onsetMs = Math.floor(random() * 6000);
      return [`c${Math.floor(row / 10)}`, row % 2 ? "AA" : "BB", pick(CUES, random), onsetMs, onsetMs + 900];
    }),
  );

export const observations = (size: number, random: Random, classes?: number): string =>
  writeCsv(OBSERVATION_HEADER, observationRows(size, random, classes));

export const workbook: Input = (size, random) =>
  writeWorkbook([
    {
      name: "observations",
      description: "",
      columns: OBSERVATION_HEADER.map((name) => ({ name, description: "" })),
      rows: observationRows(size, random),
    },
  ]);

export const hart: Input = (size, random) =>
  writeHartLog({
    lesson: "simulated",
    coder: "AA",
    className: "7A",
    start: { wallMs: Date.UTC(2024, 2, 14), utcOffsetMinutes: 0 },
    entries: range(size).map((turn) => ({
      participant: `s${turn % CLASS_SIZE}`,
      endMs: turn * 20_000,
      codes: ["on task", pick(AFFECT, random)],
      note: "",
    })),
  });

export const elan: Input = (size, random) => writeElan(events(size, random), new Date());
export const boris: Input = (size, random) =>
  writeBorisProject(events(size, random), "simulated", new Date());
export const datavyu: Input = (size, random) => writeDatavyu(events(size, random), "simulated");
export const textGrid: Input = (size, random) => writeTextGrid(events(size, random), 0);
export const webVtt: Input = (size, random) => writeWebVtt(events(size, random));

/** Each class has five lessons, so a longer table has more students, up to this many classes. */
function observationRows(size: number, random: Random, classes = Infinity): (string | number)[][] {
  return range(size).map((row) => {
    const [lesson, turn] = [Math.floor(row / LESSON_TURNS), row % LESSON_TURNS];
    const student = (Math.floor(lesson / 5) % classes) * CLASS_SIZE + (turn % CLASS_SIZE);
    return [
      lesson,
      student,
      "AA",
      turn * 20_000,
      pick(AFFECT, random),
      pick(["on task", "off task"], random),
    ];
  });
}

function events(size: number, random: Random): Annotation[] {
  return range(size).map((index) => {
    const [cue, onsetMs] = [pick(CUES, random), index * 1000];
    const offsetMs = onsetMs + 100 + Math.floor(random() * 800);
    return annotation({ source: "P01_1", coder: "AA", dimension: cue, code: cue, onsetMs, offsetMs });
  });
}

/** The earlier ones more often. */
function pick(codes: readonly string[], random: Random): string {
  return codes[Math.floor(random() ** 2 * codes.length)]!;
}
