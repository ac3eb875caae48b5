import { expect, test } from "vitest";
import { emptySequence } from "../../../features/sequence";
import { OWN_VERSION, WORDS_VERSION } from "../../../features/version";
import { describeModalities } from "../../../learn/inputs";
import { liveRefusal, windowSteps } from "./live-fit";

const reading = (versions) => ({
  modalities: Object.entries(versions).map(([name, version]) => ({ name, version })),
});

test("a model runs live only if all that it reads, words apart, is Cuebook's own", () => {
  expect(liveRefusal(reading({ video: OWN_VERSION, words: WORDS_VERSION }))).toBeNull();
  expect(liveRefusal(reading({ lbp: OWN_VERSION }))).toBeNull();
  expect(liveRefusal(reading({ video: OWN_VERSION, audio: "covarep-1" }))).toMatch(
    "audio features that were imported",
  );
  expect(liveRefusal(reading({ video: "simulated-1" }))).toMatch("were simulated");
  expect(liveRefusal(reading({ video: "cuebook-1" }))).toMatch("another version");
  expect(liveRefusal(reading({ words: WORDS_VERSION }))).toMatch("only words");
});

test("the window is the median training trial or, where that was not saved, half of the longest input", () => {
  const trials = [20, 25, 31, 40, 96].map((steps) => ({
    video: { ...emptySequence(["a"], steps), present: new Uint8Array(steps).fill(1) },
  }));
  const [video] = describeModalities(trials, 24);
  expect(windowSteps({ modalities: [video] })).toBe(31);
  expect(windowSteps({ modalities: [{ ...video, usualMs: undefined }] })).toBe(48);
});
