import { readFileSync } from "node:fs";
import { sum } from "d3-array";
import { expect, test } from "vitest";
import { measured } from "./sequence";
import { unpackVocabulary } from "./vocabulary";
import { measureWords, spokenWords } from "./word-measures";

const vocabulary = unpackVocabulary(readFileSync(new URL("./glove.bin", import.meta.url)));
const said = (text, onsetMs, offsetMs, speaker = "child") => ({ id: text, text, onsetMs, offsetMs, speaker });

test("fillers and contractions are kept, however they are typed", () => {
  const words = spokenWords("Ummmm... I don’t know [laughs], hm, DUNNO. It's 10? Cant tell; uhh I dont");
  expect(words.join(" ")).toBe("umm i do not know hmm dunno it is ten can not tell uh i do not");
  expect(words.filter((word) => !measureWords([said(word, 0, 1)], null, vocabulary))).toEqual([]);
});

test("words that mean much the same are close", () => {
  const dot = (a, b) => sum(vocabulary(a), (value, index) => value * vocabulary(b)[index]);
  const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  expect(cosine("umm", "hmm")).toBeGreaterThan(cosine("umm", "ten"));
  expect(cosine("maybe", "perhaps")).toBeGreaterThan(cosine("maybe", "red") + 0.3);
});

test("the child's words keep their times, and stop at the feedback", () => {
  const transcript = [said("which one", 0, 400, "adult"), said("nooo qzqzq red yay", 1000, 3000)];
  const words = measureWords(transcript, 2600, vocabulary);
  expect([...words.present.keys()].filter((step) => words.present[step])).toEqual([10, 20]);
  expect(measured(words, "glove2").at(-1)).toBe(vocabulary("red")[1]);
  expect(measureWords(transcript, 1200, vocabulary)).toBeNull();
});
