import { expect, test } from "vitest";
import { readTable } from "./table";
import { timedCodes } from "./timed-codes";
import { holdsTimedEvents, readTimedEvents } from "./timed-events";

const read = async (text, unit?, lengthMs?) =>
  timedCodes(readTimedEvents(await readTable(text.replaceAll(" / ", "\n")), unit), lengthMs);
const SMILES = [[{ onsetMs: 2000, offsetMs: 4000 }], [{ onsetMs: 2200, offsetMs: 4200 }]];
const HEADER = "clip,coder,code,onset_s,offset_s";

test.each([
  [`${HEADER} / a,AA,smile,2,4 / A,BB,Smile ,2.2,4.2`],
  ["source,coder,code,onset_ms,offset_ms / a,AA,smile,2000,4000 / a,BB,smile,2200,4200"],
  ["Observer;Behavior;Start (s);Stop (s) / AA;smile;2,0;4,0 / BB;smile;2,2;4,2"],
  ["annotator,start,end,label / AA,00:00:02.000,00:00:04.000,smile / BB,0:02.2,0:04.2,smile"],
  ["coder,code,onset,duration / AA,smile,2,2 / BB,smile,2.2,2"],
  ["coder,tier,value,begin time - msec,end time - msec / AA,smile,,2000,4000 / BB,smile,,2200,4200"],
  ["coder,code,start,end / AA,smile,2000,4000 / BB,smile,2200,4200", "ms"],
])("the same two smiles are read from %s", async (text, unit?) => {
  const { coders, codes } = await read(text, unit);
  expect(coders).toEqual(["AA", "BB"]);
  expect(codes).toMatchObject([{ name: "smile", recordings: [{ lengthMs: 4200, spans: SMILES }] }]);
});

test("a recording's length comes from its column, then the option, then its last event", async () => {
  const text = `${HEADER},recording length / a,AA,x,1,2,8 / a,BB,x,1,2, / b,AA,x,1,3, / b,BB,x,1,2,`;
  const lengths = async (lengthMs?) =>
    (await read(text, undefined, lengthMs)).codes[0].recordings.map((each) => each.lengthMs);
  expect(await lengths(5000)).toEqual([8000, 5000]);
  expect(await lengths()).toEqual([8000, 3000]);
});

test("a coder with no row in a recording did not code it, and one with an empty row saw nothing", async () => {
  const { codes, notes } = await read(`${HEADER} / a,AA,x,1,2 / a,BB,,, / b,AA,x,1,2`);
  expect(codes[0].recordings.map(({ spans }) => spans[1])).toEqual([[], null]);
  expect(notes.join()).toContain("not to have coded it: b");
});

test("a cell can hold several codes, and an event given twice counts once", async () => {
  const { codes, notes } = await read(`${HEADER} / a,AA,x;y,1,2 / a,BB,x,1,2 / a,BB,x,1,2`);
  const counts = codes.map(({ name, recordings }) => [name, ...recordings[0].spans.map((own) => own.length)]);
  expect(counts).toEqual([
    ["x", 1, 1],
    ["y", 1, 0],
  ]);
  expect(notes.join()).toContain("counted once, on lines 4");
});

test.each([
  ["coder,code,start,end / AA,x,20,40 / BB,x,22,42", "could be seconds or milliseconds"],
  [`${HEADER} / a,AA,x,1,2 / a,BB,x,3,2`, "Line 3: The row ends before it starts"],
  [`${HEADER} / a,AA,x,soon,2`, "Line 2: “soon” is not a number"],
  [`${HEADER} / a,AA,x,,2`, "Line 2: The row has an end but no start"],
  [`${HEADER} / a,AA,x,,`, "Line 2: “x” has no onset"],
  [`${HEADER} / a,AA,x,1,2 / ,BB,x,1,2`, "Line 3 does not name its recording"],
  [`${HEADER},total length / a,AA,x,1,2,5 / a,BB,x,6,7,5`, "Line 3: The event starts after the end of a"],
  [`${HEADER} / a,AA,x,1,2`, "only AA"],
  ["clip,code,onset_s / a,x,1", "does not name its coder"],
])("%s is refused with the cause", async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test("a rating's timestamp does not make a table one of events", () => {
  expect(holdsTimedEvents(["clip", "coder", "time", "code"])).toBe(true);
  expect(holdsTimedEvents(["item", "coder", "time", "label"])).toBe(false);
  expect(holdsTimedEvents(["unit", "AA", "BB"])).toBe(false);
});

test("a small table of too many codes, recordings and coders is refused before they are lined up", () => {
  const rows = Array.from({ length: 300 }, (_, at) => {
    const words = { source: `c${at}`, participant: "", coder: `Coder ${at}`, dimension: "", code: `k${at}` };
    return { ...words, line: at + 2, onsetMs: 0, offsetMs: 1, lengthMs: null };
  });
  expect(() => timedCodes({ rows, notes: [] })).toThrow("Codes times recordings times coders can be at most");
});
