import { expect, test } from "vitest";
import { newTrial } from "../study/records/trial";
import type { NamedClip } from "../study/video/trial-rows";
import { readTable } from "./table";
import { guessLayout, type TableLayout } from "./trial-columns";
import { trialRows } from "./trial-table";

const clip = (fingerprint: string, fileName: string) =>
  ({ fingerprint, fileName, durationMs: 60_000 }) as NamedClip;
const context = {
  clips: [clip("long", "lab/P01/Session.MP4"), clip("one", "lab/P02/1.mp4"), clip("two", "lab/P03/1.mp4")],
  trials: [newTrial("p01", "1", { clip: "long", startMs: 0, endMs: 60_000 })],
  codes: new Map([["p01", "P01"]]),
};

async function read(lines: string[], layout: Partial<TableLayout> = {}) {
  const table = await readTable(lines.join("\n"));
  return trialRows(table, { ...guessLayout(table), ...layout }, context);
}

test("times cut a participant's recording, and details go to the trial or the participant", async () => {
  const { rows } = await read([
    "Subject ID;Name;DOB;Visit;Age;Trial;Onset;offset_ms;Feedback time;Correct;Exclude",
    "P01;Zebedee;2019-03-04;2023-09-01;4,5;03;0:10.5;14000;2,5;1;no",
  ]);
  expect(rows).toEqual([
    {
      participant: "P01",
      participantAttributes: { Age: "4,5" },
      trial: {
        name: "3",
        footage: { clip: "long", startMs: 10_500, endMs: 14_000 },
        feedbackMs: 2500,
        attributes: { Correct: "1" },
      },
    },
  ]);
});

test("a private column stays out even when it is asked for", async () => {
  const { rows } = await read(["participant,birthday", "P01,spring"], {
    roles: ["participant", "participant-detail"],
  });
  expect(rows).toEqual([{ participant: "P01", participantAttributes: {}, trial: null }]);
});

test("a file is found by name, by folder or by its participant's folder, and never in another's", async () => {
  const { rows, unknownFiles } = await read([
    "participant,file",
    "P01,session",
    String.raw`P02,C:\videos\P02\1.mp4`,
    "P03,1.mp4",
    "P04,P04/1.mp4",
    "P05,1.mp4",
  ]);
  expect(rows.map(({ trial }) => (typeof trial!.footage === "string" ? null : trial!.footage.clip))).toEqual([
    "long",
    "one",
    "two",
    null,
    null,
  ]);
  expect(unknownFiles).toEqual(["P04/1.mp4", "1.mp4"]);
});

test("feedback times may count from the recording's start", async () => {
  const lines = ["participant,start,end,feedback", "P01,20,24,22.5"];
  await expect(read(lines)).rejects.toThrow("Line 2: Feedback at 22.5 s falls outside the trial");
  expect((await read(lines, { feedbackFrom: "recording" })).rows[0]!.trial!.feedbackMs).toBe(2500);
});

test.each([
  [["participant,start,end", "P01,1000,4000"], "Check the unit"],
  [["participant,start,end", "P01,4,2"], "no stretch"],
  [["participant,trial,feedback time", "P01,1,about 2"], "not a number"],
  [["participant,start", "P01,4"], "both a start and an end"],
  [["participant,trial", "P01,1", "p01,01"], "Line 3: It describes the same trial as line 2"],
  [["participant,trial,age", "P01,1,4", "P01,2,5"], "“age” is “5”, but “4”"],
  [["participant,trial", "P01,1", ",2"], "Line 3: It names no participant"],
  [["participant,consent", "P01,maybe"], "Consent is “maybe”"],
  [["participant,trial", "P01,a.mp4"], "file names"],
  [["colour,trial", "red,1"], "which column"],
])("%j is refused", async (lines, cause) => {
  await expect(read(lines)).rejects.toThrow(cause);
});
