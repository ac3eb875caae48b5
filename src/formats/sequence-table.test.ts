import { readFileSync } from "node:fs";
import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sharedFile } from "../../scripts/shared-file";
import { recognise } from "./recognise";
import { readFeatureFile } from "./sequence-table";

const read = (lines, options) => readFeatureFile(new Blob([lines.join("\n")]), options);
const rowsOf = ({ sequence: { names, values, present } }) =>
  Array.from(present, (is, step) =>
    is ? [...values.subarray(step * names.length, (step + 1) * names.length)] : null,
  );

const OPENFACE = [
  "frame, face_id, timestamp, confidence, success, x_0, AU01_r",
  "1, 0, 0.00, 1, 1, 9, 1",
  "1, 1, 0.00, 1, 1, 9, 7",
  "2, 0, 0.05, 1, 1, 9, 3",
  "3, 0, 0.10, 0.2, 1, 9, 5",
  "4, 0, 0.20, 1, 0, 9, 0",
  "5, 0, 0.30, 1, 1, 9, 4",
];

test("OpenFace's faces stay apart, and its failed or doubtful frames are missing, not zero", async () => {
  const { format, names, series } = await read(OPENFACE);
  expect([format, names]).toEqual(["openface-2", ["confidence", "AU01_r"]]);
  expect(series.map(rowsOf)).toEqual([[[1, 2], null, null, [1, 4]], [[1, 7]]]);
});

test("an OpenFace file among annotations is told where it belongs", async () => {
  await expect(recognise(new Blob([OPENFACE.join("\n")]), "a.csv")).rejects.toThrow(
    /Models, then Import features/,
  );
});

test("a real OpenFace 1 file gives its gaze, pose and action units", async ({ skip }) => {
  const file = new Blob([readFileSync(sharedFile("data/openface/version-1.csv", skip))]);
  const { format, names } = await readFeatureFile(file);
  expect([format, names.length]).toEqual(["openface-1", 48]);
});

test("COVAREP with no header has a row every 10 ms, and its infinities are missing", async () => {
  const rows = range(20).map((row) => [row, row === 3 ? "-Inf" : 1, ...range(72)].join());
  const { format, names, series } = await read(rows);
  expect(format).toBe("covarep");
  expect(rowsOf(series[0]).map((row) => [row[names.indexOf("F0")], row[names.indexOf("VUV")]])).toEqual([
    [4.5, 1],
    [14.5, 1],
  ]);
});

test("a table reads the same in any row order, with either decimal mark", async () => {
  const values = fc.array(fc.integer({ min: -9999, max: 9999 }), { minLength: 3, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(values, fc.boolean(), async (eighths, isContinental) => {
      const rows = eighths.map((value, step) => ["P1", 2, step / 2, "Dev", value / 8].join(";")).reverse();
      const lines = ["My features", "Subject ID;Trial;Time (s);Split;a", ...rows, "Total;9;9;;9"];
      const { series } = await read(lines.map((line) => (isContinental ? line.replaceAll(".", ",") : line)));
      expect(series).toMatchObject([
        { participant: "P1", trial: "2", set: "validation", sequence: { stepMs: 500 } },
      ]);
      expect(rowsOf(series[0]).flat()).toEqual(eighths.map((value) => value / 8));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("labels, text and identifying columns are never features", async () => {
  const lines = ["participant,trial,step,label,Smile,phone,note,a", "P1,1,0,1,1,555,hello,2"];
  expect(await read(lines, { labelNames: ["smile"] })).toMatchObject({
    names: ["a"],
    leftOut: ["label", "Smile", "phone", "note"],
  });
});

test.each([
  [["P1,1,0,train,1", "P1,1,1,train,1x"], /Line 3: “1x” is not a number/],
  [["P1,1,0,train,1", "P1,1,1,test,1"], /Line 3: .* both the training set and the test set/],
  [["P1,1,0,fold2,1"], /“fold2” is not a set/],
  [["P1,1,0,,1", "P1,1,100,,1"], /seconds or milliseconds/],
  [["P1,1,1700000000,,1"], /from the trial's start/],
  [["P1,1,0,,1", "P1,1,1"], /Line 3: It has 3 cells/],
  [[",1,0,,1"], /participant is empty/],
  [["P1,1,0,,(2.5)"], /“\(2.5\)” is not a number/],
  [[], /no rows/],
])("%j is refused with its cause", async (rows, message) => {
  await expect(read(["participant,trial,time,split,a", ...rows])).rejects.toThrow(message);
});

test("a table that was pasted in a code fence reads the same", async () => {
  const table = "participant,trial,time,x\np,1,0,1\np,1,0.1,2";
  expect(await readFeatureFile(new Blob(["```csv\n", table, "\n```"]))).toEqual(
    await readFeatureFile(new Blob([table])),
  );
});
