import fc from "fast-check";
import { expect, test } from "vitest";
import { annotation, newAnnotationFile } from "../exchange/annotation";
import { fileSequences } from "./file-sequences";

function sequencesOf(rows, dimension?) {
  const annotations = rows.map((row, at) =>
    annotation({ participant: "s1", dimension: "affect", onsetMs: at, line: at + 2, ...row }),
  );
  return fileSequences({ ...newAnnotationFile("Table"), annotations }, { dimension, longestGapMs: null });
}
const ofCodes = (codes) => sequencesOf(codes.split(" ").map((code) => ({ code })));

test("numbers are one state only where they are the same number", () => {
  expect(ofCodes("-1 1 1.5 15 1.0 1 10 -1.0")).toMatchObject({
    states: ["-1", "1", "1.5", "15", "10"],
    students: [[[0, 1, 2, 3, 1, 1, 4, 0]]],
  });
});

test("a dash ends a chain, unless the scale has a plus", () => {
  expect(ofCodes("a - b a").students).toEqual([[[0], [1, 0]]]);
  expect(ofCodes("+ - +")).toMatchObject({ states: ["+", "-"], students: [[[0, 1, 0]]] });
});

test("7 and 7.0 are one student", () => {
  expect(sequencesOf(["7", "7.0"].map((participant) => ({ participant, code: "a" }))).students).toEqual([
    [[0, 0]],
  ]);
});

test("times that run backwards or come twice are pointed out", () => {
  const { warnings } = sequencesOf([0, 20, 10, 10].map((onsetMs) => ({ onsetMs, code: "a" })));
  expect(warnings).toEqual([
    { line: 4, text: expect.stringContaining("runs backwards") },
    { line: 5, text: expect.stringContaining("is the same") },
  ]);
  expect(ofCodes("a b a").warnings).toEqual([]);
});

test("a dimension that only a later lesson has can be followed", () => {
  const rows = [
    { source: "1", dimension: "behaviour", code: "on" },
    { source: "2", code: "a" },
    { source: "2", code: "b" },
  ];
  expect(sequencesOf(rows)).toMatchObject({ dimension: "affect", students: [[[0, 1]]] });
  expect(sequencesOf(rows, "behavior").students).toEqual([[[0]]]);
});

test("each student has a chain for each lesson, however the lessons' rows are mixed", () => {
  const row = fc.record({
    source: fc.constantFrom("1", "2", "3", "4"),
    participant: fc.constantFrom("s1", "s2"),
    code: fc.constantFrom("a", "b"),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (rows) => {
      const { states, students } = sequencesOf(rows);
      const expected = new Map<string, string>();
      for (const { source, participant, code } of rows)
        expected.set(source + participant, (expected.get(source + participant) ?? "") + code);
      const chains = students.flat().map((chain) => chain.map((state) => states[state]).join(""));
      expect(chains.toSorted()).toEqual([...expected.values()].toSorted());
      expect(students).toHaveLength(new Set(rows.map(({ participant }) => participant)).size);
    }),
  );
});
