import { expect, test } from "vitest";
import { readFeatureFile } from "./sequence-table";
import { tableTop } from "./streamed-table";
import { readTable } from "./table";
import { readTimedEvents } from "./timed-events";

const file = (text) => new Blob([text.replaceAll(" / ", "\n")]);
const linesOf = ({ rows }) => rows.map(({ line }) => line);

test.each([
  ["units", "clip,onset,x / ,s,cm / a,1,2 / b,2,3", [3, 4]],
  ["units in brackets", "unit,AA,BB / (id),[1-5],[1-5] / a,1,2 / b,2,3", [3, 4]],
  ["dashes", "unit,AA,BB / ,-,- / a,x,y / b,y,y", [3, 4]],
  [
    "units, again where two files were joined",
    "id,t / -,ms / a,1 / b,2 / c,3 / id,t / -,ms / d,4",
    [3, 4, 5, 8],
  ],
  [
    "Qualtrics' rows",
    'id,Q1 / Who?,Why? / "{""ImportId"":""_recordId""}","{""ImportId"":""QID1""}" / R_1,x',
    [4],
  ],
  ["longer names", "StartDate,ResponseId,Q1 / Start Date,Response ID,Which? / 2024-03-14,R_1,x", [3]],
  ["questions", "clip,AA,BB / Clip number,First rating,Second rating / 1,1,2 / 2,2,2", [3, 4]],
  ["labels and units", "clip,onset / Clip name,When it began / ,s / a,1 / b,2", [4, 5]],
  ["SurveyMonkey's row", "Respondent ID,Bored? / ,Response / 1,yes / 2,no", [3, 4]],
])("a row of %s under the header is left out, streamed or not", async (_, text, lines) => {
  expect(linesOf(await readTable(file(text)))).toEqual(lines);
  expect(linesOf(await tableTop(file(text)))).toEqual(lines);
});

test.each([
  "unit,AA,BB / s,m,h / t,h,m / u,m,m",
  "unit,AA,BB / a,-,- / b,1,2 / c,2,2",
  "unit,AA,BB / pilot,not seen,not seen / b,1,2 / c,2,2",
  "unit,AA,BB / a,s,s / b,1,2 / c,2,2",
  "Student,Seat / Student A,Seat A / Student B,Seat B / Student C,Seat C",
  "Name,Seat,Login / Student One,front row,not yet / Student Two,2,412 / Student Three,3,413",
])("a first row that could be data is data: %s", async (text) => {
  expect(linesOf(await readTable(file(text)))).toEqual([2, 3, 4]);
});

test("times are read in the unit that the row gives, or not at all", async () => {
  const onsets = async (name, unit) => {
    const table = await readTable(file(`clip,code,${name} / ,,${unit} / a,nod,1.5 / a,nod,20`));
    return readTimedEvents(table).rows.map(({ onsetMs }) => onsetMs);
  };
  expect(await onsets("onset", "ms")).toEqual([1.5, 20]);
  expect(await onsets("onset", "(sec)")).toEqual([1500, 20_000]);
  await expect(onsets("onset", "min")).rejects.toThrow("gives “onset” in “min”");
  await expect(onsets("onset_s", "ms")).rejects.toThrow("its name contradicts");

  const steps = (top) => readFeatureFile(file(`${top} / p,1,0,1 / p,1,100,2 / p,1,200,3`));
  expect(await steps("participant,trial,time,x / ,,ms,cm")).toEqual(
    await steps("participant,trial,time_ms,x"),
  );
});
