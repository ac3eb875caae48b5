import { range } from "d3-array";
import type { DrawnClip, DrawnClipOptions } from "../../media/drawn-clip";
import { type Random, seededRandom } from "../../stats/random";
import { newStudy } from "../../study/new-study";
import type { Change } from "../../study/record-kind";
import type { Clip } from "../../study/records/clip";
import type { Pass } from "../../study/records/codebook";
import { type Coder, coderKind, newCoder } from "../../study/records/coder";
import { blankLabel, type Label, labelKind, type Mark, type TimedEvent } from "../../study/records/label";
import { newParticipant, participantKind } from "../../study/records/participant";
import type { Study } from "../../study/records/study";
import { newTrial, type Trial, trialKind } from "../../study/records/trial";
import { PASSES } from "../../study/video/blinding";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { wholeClip } from "../../study/video/trial-rows";
import { cuesOf } from "../../study/video/two-pass";
import { featureSimulator } from "./simulated-features";

export const DEMO_STUDY: Study = { id: "video-demo", kind: "video", title: "Video demo", simulated: true };
export const DEMO_LEAD = newCoder("Visitor", "lead");

export const DEMO_AUTHORSHIP = { study: DEMO_STUDY.id, author: DEMO_LEAD.id };
export const DEMO_SEED = 7;
export const SIMULATED_CODERS = [newCoder("Simulated A", "coder"), newCoder("Simulated B", "coder")];

const TRIALS_EACH = 3;
const CUE_SLIP = 0.05;
/** How often each level is mistaken for its neighbour. */
const LEVEL_SLIPS = [0.04, 0.3, 0.15];

/** The level of each trial, and the cues that it shows. Together they show all 13. */
const SCENES: [level: number, cues: string[]][] = [
  [0, ["smile"]],
  [2, ["delay", "eyebrow-scrunch", "hand-on-face", "filled-pause"]],
  [1, ["head-tilt"]],
  [0, []],
  [2, ["eyebrow-raise", "look-to-adult", "shoulder-movement", "verbal-cues"]],
  [0, ["smile", "verbal-cues"]],
  [2, ["delay", "funny-face", "look-away", "frustrated-noise"]],
  [1, ["eyebrow-raise", "filled-pause"]],
  [2, ["delay", "eyebrow-raise", "hand-on-face"]],
];
/** These are the visitor's alone, so a model may suggest their codes. */
const UNCODED_SCENES = new Set([3, 7, 8]);

export const DEMO_CLIPS: DrawnClipOptions[] = SCENES.map(([level, cues], index) => ({
  character: 1 + Math.floor(index / TRIALS_EACH),
  seed: DEMO_SEED + index,
  cues,
  sound: level === 2 ? "wrong" : "right",
}));

/** Whose trial, and which, the clip at this index of `DEMO_CLIPS` is. */
export function demoSlot(index: number): Pick<Trial, "participant" | "name"> {
  return { participant: `p0${1 + Math.floor(index / TRIALS_EACH)}`, name: String(1 + (index % TRIALS_EACH)) };
}

export type DemoClip = Omit<DrawnClip, "video"> & { clip: Clip };

/** The demo's records, given its clips in the order of `DEMO_CLIPS`. */
export function demoRecords(clips: readonly DemoClip[]): Change[] {
  const random = seededRandom(DEMO_SEED);
  const participants = range(SCENES.length / TRIALS_EACH).map((index) => ({
    ...newParticipant(`P0${index + 1}`),
    attributes: { age: String(4 + (index % 2)), gender: index % 2 ? "male" : "female" },
  }));
  const simulators = participants.map(() => featureSimulator(random));
  const trialsAndLabels = clips.flatMap((drawn, index) => {
    const [level = 0] = SCENES[index] ?? [];
    const { participant, name } = demoSlot(index);
    const trial = {
      ...newTrial(participant, name, wholeClip(drawn.clip)),
      feedbackMs: drawn.feedbackMs,
      attributes: { difficulty: level === 0 ? "easy" : "hard", correct: level === 2 ? "no" : "yes" },
    };
    const coders = UNCODED_SCENES.has(index) ? [] : SIMULATED_CODERS;
    const features = simulators[Math.floor(index / TRIALS_EACH)]!(trial, drawn.events);
    const labels = coders.flatMap((coder) => slippedLabels(coder, trial, level, drawn, random));
    return [trialKind.put(trial), ...labels.map((label) => labelKind.put(label)), ...features];
  });
  return [
    ...newStudy(DEMO_STUDY, DEMO_LEAD),
    ...SIMULATED_CODERS.map((coder) => coderKind.put(coder)),
    ...participants.map((participant) => participantKind.put(participant)),
    ...trialsAndLabels,
  ];
}

/** What was drawn, with a few slips and a little jitter in the timing. */
function slippedLabels(coder: Coder, trial: Trial, level: number, drawn: DemoClip, random: Random): Label[] {
  const given = slippedLevel(level, random);
  const jittered = (timeMs: number): number => Math.max(0, Math.round(timeMs + (random() - 0.5) * 200));
  const seen = UNCERTAINTY_CODEBOOK.cues
    .map(({ id }) => id)
    .filter((id) => drawn.events.some(({ cue }) => cue === id) === random() >= CUE_SLIP);
  const events = drawn.events.map(({ cue, onsetMs, offsetMs }) => ({
    id: cue,
    cue,
    onsetMs: jittered(onsetMs),
    offsetMs: jittered(offsetMs),
  }));
  return PASSES.map((pass) => simulatedLabel(coder, trial, pass, given, seen, events));
}

export function slippedLevel(level: number, random: Random): number {
  return random() < LEVEL_SLIPS[level]! ? (level === 1 ? 2 : 1) : level;
}

/** A finished pass, with those of the cues and events that belong to it. */
export function simulatedLabel(
  coder: Coder,
  trial: Trial,
  pass: Pass,
  level: number,
  cues: readonly string[],
  events: readonly TimedEvent[],
): Label {
  const marks = Object.fromEntries(
    cuesOf(UNCERTAINTY_CODEBOOK, pass).map(({ id }): [string, Mark] => [
      id,
      cues.includes(id) ? "present" : "absent",
    ]),
  );
  return {
    ...blankLabel(coder.id, trial, pass, UNCERTAINTY_CODEBOOK.version),
    marks,
    level: UNCERTAINTY_CODEBOOK.label.levels[level]?.id ?? null,
    events: events.filter(({ cue }) => marks[cue] === "present"),
  };
}
