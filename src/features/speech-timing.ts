import { max } from "d3-array";
import type { Sequence } from "../study/records/features";
import { AUDIO_MEASURES, SOUND_MEASURES } from "./measure-names";
import { emptySequence, setStep, STEP_MS } from "./sequence";

const VOICING = SOUND_MEASURES.indexOf("voicing");
const ENERGY = SOUND_MEASURES.indexOf("energyDb");
/** A voiced sound this far under the loudest is a hum, or a voice in another room. */
const SPEECH_RANGE_DB = 25;
/** A gap of up to this many steps is a consonant, not a pause. */
const LONGEST_CONSONANT = 2;

/** The audio sequence: each step's own measures, then those that depend on when there was speech. */
export function withSpeechTiming(steps: readonly number[][]): Sequence {
  const levels = steps.map((step) => (step[VOICING]! >= 0.5 ? step[ENERGY]! : -Infinity));
  const quietest = (max(levels) ?? 0) - SPEECH_RANGE_DB;
  const isVoice = levels.map((level) => level > quietest);
  const audio = emptySequence(AUDIO_MEASURES, steps.length);
  const seconds = (count: number): number => (count * STEP_MS) / 1000;
  let first: number | null = null;
  let last = -Infinity;
  for (const [step, measures] of steps.entries()) {
    if (isVoice[step]) {
      first ??= step;
      last = step;
    }
    const resumes = first !== null && isVoice.slice(step, last + LONGEST_CONSONANT + 2).includes(true);
    const pause = resumes || first === null ? 0 : step - last;
    setStep(audio, step, [...measures, Number(resumes), seconds(pause), seconds(first ?? step + 1)]);
  }
  return audio;
}
