import fc from "fast-check";
import { expect, test } from "vitest";
import { looksLikeCode } from "../child-codes";
import { isPrivateColumn } from "../private-columns";
import { guessPattern, nameReader } from "./name-pattern";

test.each([
  ["{participant}_{trial}", "lab/P01_trial07.MOV", "P01", "7"],
  ["{participant}_{trial}.mp4", "P01_block_2.mp4", "P01", "block_2"],
  ["{participant}_{trial}", "first_last_03.mp4", "first_last", "3"],
  ["{Participant}/*-{trial}", "lab/P01/cam-a-3.webm", "P01", "a-3"],
  ["{participant} ({trial})", "P.1 (2).mkv", "P.1", "2"],
])("%s reads %s", (pattern, path, participant, trial) => {
  expect(nameReader(pattern)(path)).toEqual({ participant, trial, attributes: {} });
});

test("any separator is taken literally", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[$()+.?[\]^|_ -]{1,4}$/), (separator) => {
      const read = nameReader(`{participant}${separator}{__proto__}`);
      expect(Object.entries(read(`P1${separator}easy.mp4`)!.attributes)).toEqual([["__proto__", "easy"]]);
      expect(read("P1xeasy.mp4")).toBeNull();
    }),
    { seed: 1 },
  );
});

test.each([
  ["{trial}", "needs {participant}"],
  ["{participant}{trial}", "Two parts touch"],
  ["{participant}_{trial", "no partner"],
  ["{participant}_{participant}", "twice"],
  ["{participant}_{name}", "private text"],
])("%s is refused", (pattern, cause) => {
  expect(() => nameReader(pattern)).toThrow(cause);
});

test.each([
  ["P01_3.mp4", "P01", "3"],
  ["P01_Zebedee_3.mp4", "P01", "3"],
  ["P01_Zebedee.mp4", "P01", null],
  ["P01_20190304.mp4", "P01", null],
  ["sub-01.mp4", "sub-01", null],
  ["P01/IMG_0042.mov", "P01", null],
  ["first_last_3.mp4", "first_last", "3"],
  ["first_last.mp4", "first_last", null],
])("the pattern guessed for %s shares no word of it", (path, participant, trial) => {
  expect(nameReader(guessPattern([path]))(path)).toEqual({ participant, trial, attributes: {} });
});

test("a name with a number, or a date, is not taken for a study code", () => {
  expect(["P01", "sub-007", "1023", "Zebedee4", "20190304", "Jo"].filter(looksLikeCode)).toEqual([
    "P01",
    "sub-007",
    "1023",
  ]);
});

test("columns that may identify a child are told from those that do not", () => {
  const identifying = [
    "Name",
    "childName",
    "first_name",
    "Surname",
    "DOB",
    "birthdate",
    "Login",
    "E-mail",
    "parent",
    "child__global_id",
  ];
  const harmless = [
    "age",
    "gender",
    "condition name",
    "difficulty",
    "correct",
    "parent education",
    "tournament",
  ];
  expect([...identifying, ...harmless].filter((header) => isPrivateColumn(header, []))).toEqual(identifying);
  expect(isPrivateColumn("note", ["see zebedee_1.mp4"])).toBe(true);
  expect(isPrivateColumn("note", ["ZEBEDEE sneezed"], ["Zebedee Q"])).toBe(true);
});

test("numbers that come again in each folder are trials, and others are participants", () => {
  expect(guessPattern(["lab/Zebedee/1.mp4", "lab/Quilla/1.mp4"])).toBe("{participant}/{trial}");
  expect(guessPattern(["lab/Zebedee/t01.mp4", "lab/Zebedee/t02.mp4"])).toBe("{participant}/{trial}");
  expect(guessPattern(["lab/1001.mp4", "lab/1002.mp4"])).toBe("{participant}");
});
