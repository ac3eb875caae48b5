import { range, sort } from "d3-array";
import { randomInt, randomNormal } from "d3-random";
import { type Random, seededRandom, shuffled } from "../../stats/random";
import type { Change } from "../../study/record-kind";
import { labelKind, type TimedEvent, type Utterance } from "../../study/records/label";
import { newParticipant, type Participant, participantKind } from "../../study/records/participant";
import { newTrial, type Trial, trialKind } from "../../study/records/trial";
import { PASSES } from "../../study/video/blinding";
import { SIMULATED_CODERS, simulatedLabel } from "./demo-study";
import { secondCoding } from "./second-coding";
import { featureSimulator } from "./simulated-features";

// The counts and shares are those of "Learning Multimodal Cues of Children's Uncertainty". The rest is made up.

const CHILDREN = 68;
const GIRLS = 28;
/** From easiest to hardest. The last three are the hard ones. */
const DOT_PAIRS = [
  [10, 5],
  [9, 6],
  [10, 8],
  [14, 12],
  [8, 7],
  [10, 9],
] as const;
const TRIALS_OF_A_PAIR = 5;
const CHECKED_EVERY = 6;
const SHARES = { uncertain: 0.138, unclear: 0.053 };
/** Right answers among the trials that are not uncertain, and among the rest. Together, 79.3%. */
const CORRECT = [0.808, 0.731] as const;
/** Table 5: a cue's rate in all trials, and in uncertain ones. It leaves out head tilt, whose rates are ours. */
const CUE_RATES: Record<string, [all: number, uncertain: number]> = {
  delay: [0.03, 0.17],
  "eyebrow-raise": [0.05, 0.17],
  "eyebrow-scrunch": [0.06, 0.22],
  "funny-face": [0.02, 0.07],
  "hand-on-face": [0.17, 0.19],
  "head-tilt": [0.04, 0.07],
  "look-away": [0.03, 0.05],
  "look-to-adult": [0.04, 0.1],
  "shoulder-movement": [0.01, 0.02],
  smile: [0.12, 0.17],
  "filled-pause": [0.03, 0.06],
  "frustrated-noise": [0.01, 0.02],
  "verbal-cues": [0.01, 0.02],
};

interface Plan {
  child: Participant;
  order: number;
  /** Its place in `DOT_PAIRS`. */
  pair: number;
  isCongruent: boolean;
  doubt: number;
  level: number;
  cues: string[];
  isCorrect: boolean;
}

/** Children who did the dot task, with features and no video. A second coder checks some of each one's trials. */
export function simulatedChildren(seed: number): Change[] {
  const random = seededRandom(seed);
  const slips = seededRandom(seed + 1);
  const girls = new Set(shuffled(range(CHILDREN), random).slice(0, GIRLS));
  const children = range(CHILDREN).map((index) => ({
    ...newParticipant(`S${String(index + 1).padStart(2, "0")}`),
    attributes: {
      age: (4 + Math.floor(20 * random()) / 10).toFixed(1),
      gender: girls.has(index) ? "female" : "male",
      condition: index % 2 ? "Hard-First" : "Easy-First",
    },
  }));
  const plans = children.map((child) => planTrials(child, random));
  dealOutcomes(plans.flat(), random);
  return children.flatMap((child, index) => {
    const [coder, checker] = index % 4 < 2 ? SIMULATED_CODERS : SIMULATED_CODERS.toReversed();
    const features = featureSimulator(random);
    const records = plans[index]!.flatMap((plan) => {
      const { trial, events } = perform(plan, random);
      const labels = PASSES.map((pass) => ({
        ...simulatedLabel(coder!, trial, pass, plan.level, plan.cues, events),
        transcript: pass === "unmuted" ? transcriptOf(plan, events) : [],
      }));
      return [
        trialKind.put(trial),
        ...labels.map((label) => labelKind.put(label)),
        ...((plan.order + index) % CHECKED_EVERY === 0
          ? secondCoding(checker!, trial, plan, labels, slips)
          : []),
        ...features(trial, events),
      ];
    });
    return [participantKind.put(child), ...records];
  });
}

function planTrials(child: Participant, random: Random): Plan[] {
  const normal = randomNormal.source(random)();
  const isHardFirst = child.attributes.condition === "Hard-First";
  const temperament = 0.5 * normal() - 0.15 * (Number(child.attributes.age) - 5) + (isHardFirst ? 0.1 : 0);
  const count = DOT_PAIRS.length * TRIALS_OF_A_PAIR;
  return range(count).map((index) => {
    const rank = isHardFirst ? count - 1 - index : index;
    const isCongruent = rank % 2 === 0;
    const pair = Math.floor(rank / TRIALS_OF_A_PAIR);
    const doubt = temperament + 0.2 * pair + (isCongruent ? 0 : 0.1) + normal();
    return { child, order: index + 1, pair, isCongruent, doubt, level: 0, cues: [], isCorrect: false };
  });
}

/** Dealt and not drawn one by one, so that the shares hold to the nearest trial. */
function dealOutcomes(plans: readonly Plan[], random: Random): void {
  const first = (some: readonly Plan[], share: number): Plan[] =>
    some.slice(0, Math.round(share * some.length));
  const byDoubt = sort(plans, ({ doubt }) => -doubt);
  for (const plan of first(byDoubt, SHARES.uncertain + SHARES.unclear)) plan.level = 1;
  for (const plan of first(byDoubt, SHARES.uncertain)) plan.level = 2;

  const uncertain = plans.filter(({ level }) => level === 2);
  const others = plans.filter(({ level }) => level < 2);
  for (const [cue, [inAll, inUncertain]] of Object.entries(CUE_RATES)) {
    const inOthers = (inAll - SHARES.uncertain * inUncertain) / (1 - SHARES.uncertain);
    // An unclear trial is three times as likely to show a cue.
    const byChance = sort(others, ({ level }) => random() / (1 + 2 * level));
    for (const plan of [...first(shuffled(uncertain, random), inUncertain), ...first(byChance, inOthers)])
      plan.cues.push(cue);
  }
  for (const [isDoubtful, share] of CORRECT.entries()) {
    const alike = plans.filter(({ level }) => Math.min(1, level) === isDoubtful);
    for (const plan of first(
      sort(alike, ({ pair }) => random() * (8 + pair)),
      share,
    ))
      plan.isCorrect = true;
  }
}

function perform(plan: Plan, random: Random): { trial: Trial; events: TimedEvent[] } {
  const between = (low: number, high: number): number => randomInt.source(random)(low, high)();
  const feedbackMs = plan.cues.includes("delay") ? between(6000, 10_000) : between(3200, 6400);
  const events = plan.cues.map((cue) => {
    if (cue === "delay") return { id: cue, cue, onsetMs: 3000, offsetMs: feedbackMs - 500 };
    const lengthMs = between(700, 2000);
    const onsetMs = between(200, feedbackMs - lengthMs);
    return { id: cue, cue, onsetMs, offsetMs: onsetMs + lengthMs };
  });
  const [more, fewer] = DOT_PAIRS[plan.pair]!;
  const attributes = {
    order: String(plan.order),
    dots: `${more}:${fewer}`,
    ratio: (more / fewer).toFixed(2),
    difficulty: plan.pair >= DOT_PAIRS.length / 2 ? "hard" : "easy",
    area: plan.isCongruent ? "congruent" : "incongruent",
    correct: plan.isCorrect ? "yes" : "no",
  };
  return {
    trial: { ...newTrial(plan.child.id, String(plan.order), null), feedbackMs, attributes },
    events: sort(events, ({ onsetMs }) => onsetMs),
  };
}

function transcriptOf({ level }: Plan, events: readonly TimedEvent[]): Utterance[] {
  const said = new Map([
    ["filled-pause", "um"],
    ["verbal-cues", level > 0 ? "I don't know" : "this is easy"],
  ]);
  return events.flatMap(({ cue, ...span }) => {
    const text = said.get(cue);
    return text ? [{ ...span, id: `said-${cue}`, speaker: "child" as const, text }] : [];
  });
}
