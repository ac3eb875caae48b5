import { expect, test } from "vitest";
import { commit } from "../../store/commit";
import { newStudy } from "../../study/new-study";
import { newCoder } from "../../study/records/coder";
import { lessonKind } from "../../study/records/lesson";
import { lessonEventKind } from "../../study/records/lesson-event";
import { observationKind } from "../../study/records/observation";
import { newParticipant, participantKind } from "../../study/records/participant";
import { DEFAULT_CHOICES } from "./choices";
import { classroomAnalysis } from "./classroom-analysis";
import { readClassroomData } from "./classroom-data";

const [FIRST, SECOND] = [newCoder("AA", "lead"), newCoder("BB", "coder")];
const CODES = { b: "bored", c: "confused", f: "frustrated", "?": "?" };
const at = (wallMs) => ({ wallMs, monotonicMs: wallMs, utcOffsetMinutes: 0 });

/** One student's turns, a letter each, 20 s apart. A full stop is a timeout. */
function lesson(
  coder,
  letters: string,
  {
    day = 0,
    student = "s1",
    stepMs = 20_000,
    ...fields
  }: Record<string, unknown> & { day?: number; student?: string; stepMs?: number } = {},
) {
  const [id, startMs] = [`${coder.name}${day}`, day * 86_400_000];
  const about = {
    id,
    classId: "7",
    coder: coder.id,
    schemeVersion: 1,
    round: null,
    intervalMs: 20_000,
    timeZone: "UTC",
    clockChecks: [],
  };
  return [
    lessonKind.put({
      ...about,
      purpose: "data",
      pacing: "fixed",
      started: at(startMs),
      ended: at(startMs),
      ...fields,
    }),
    ...letters.split("").map((letter, turn) =>
      observationKind.put({
        lesson: id,
        number: turn + 1,
        participant: student,
        outcome: letter === "." ? "timed-out" : "coded",
        codes: letter === "." ? {} : { affect: CODES[letter] },
        shown: at(startMs + turn * stepMs),
        tapped: {},
        note: "",
        original: null,
      }),
    ),
  ];
}

async function analysisOf(changes) {
  const study = { id: crypto.randomUUID(), kind: "classroom", title: "Test", simulated: true } as const;
  await commit({ study: study.id, author: FIRST.id }, [
    ...newStudy(study, FIRST),
    participantKind.put(newParticipant("S1")),
    ...changes,
  ]);
  return classroomAnalysis(await readClassroomData({ study, coder: FIRST }), DEFAULT_CHOICES, false);
}

const pause = {
  lesson: "AA0",
  sequence: 1,
  type: "pause",
  at: at(0),
  number: 7,
  participant: null,
  text: "",
} as const;

test.each([
  ["nothing", 6, lesson(FIRST, "bbbbbbc")],
  ["a “?”", 5, lesson(FIRST, "bbbbbb?c")],
  ["a timeout", 5, lesson(FIRST, "bbbbbb.c")],
  ["a pause", 5, [...lesson(FIRST, "bbbbbbc"), lessonEventKind.put(pause)]],
  ["the lesson's end", 5, [...lesson(FIRST, "bbbbbb"), ...lesson(FIRST, "c", { day: 1 })]],
  [
    "a dropped value",
    5,
    [...lesson(FIRST, "bbbbbbbc", { round: 1 }), ...lesson(SECOND, "bbbbbbcc", { round: 1 })],
  ],
  ["a change of observer", 5, [...lesson(FIRST, "bbbbbb.."), ...lesson(SECOND, ".......c")]],
])("with %s before the last observation there are %i transitions", async (_, count, changes) => {
  const [counts] = (await analysisOf(changes)).figures("transitions");
  expect(counts!.sample).toBe(`n = ${count} transitions of 1 student.`);
});

test("a lesson imported without dates or times is given none", async () => {
  const analysis = await analysisOf(
    lesson(FIRST, "bbcbbcb", { imported: { isDated: false, isTimed: false, isExact: false } }),
  );
  const [trend, strip] = analysis.figures("time");
  expect(trend!.missing).toMatch(/without times/);
  expect(strip!.sample).toMatch(/undated/);
  expect(strip!.chart!.marks.map(({ value }) => value)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  expect(analysis.figures("quality")[1]!.missing).toMatch(/without such times/);
});

test("a partner's codes stay out until the viewer has ended their own lesson", async () => {
  const analysis = await analysisOf([
    ...lesson(FIRST, "bbbbb", { round: 1, ended: null }),
    ...lesson(SECOND, "ccccccc", { round: 1 }),
  ]);
  expect(analysis.figures("prevalence")[0]!.rows.map(({ cells }) => cells[1])).toEqual([0, 0, 5, 0, 0, 0]);
  expect(analysis.basis.join()).toMatch(/1 lesson of other observers/);
});

test("a pair that too few students have is not counted among the tests", async () => {
  const chains = ["bcbbcc", "cbbcbc", "bbccbc", "ccbcbb", "bcfbcf", "fbcbfc"];
  const analysis = await analysisOf(
    chains.flatMap((letters, day) => [
      participantKind.put(newParticipant(`S${day + 1}`)),
      ...lesson(FIRST, `${letters}fb`.slice(0, day < 2 ? 6 : 8) + "cbf", { day, student: `s${day + 1}` }),
    ]),
  );
  const { rows, columns, notes } = analysis.figures("transitions")[2]!;
  const column = (header) => rows.map(({ cells }) => cells[columns.findIndex(([name]) => name === header)]);
  const tested = column("p").filter((p) => p !== null).length;
  expect(column("Students").filter((count) => Number(count) >= 2).length).toBeGreaterThan(tested);
  expect(notes.join(" ")).toContain(`correction of ${tested} tests`);
});

test("a value on the edge of a histogram's column goes into the one that starts there", async () => {
  const analysis = await analysisOf(lesson(FIRST, "bbbbbbb", { stepMs: 18_000 }));
  expect(analysis.figures("quality")[1]!.rows.map(({ cells }) => cells)).toEqual([["0.3–0.4", 6]]);
});
