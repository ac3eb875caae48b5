import { range } from "d3-array";
import type { Sequence, Sequences } from "../study/records/features";
import { relativeToBaseline } from "./baseline";
import type { BodyStep } from "./frame-measurers";
import { RELATIVE_MEASURES } from "./measure-names";
import { CALIBRATION_STEPS, STEP_MS } from "./sequence";
import { withSpeechTiming } from "./speech-timing";
import { descriptorSequence, videoSequence, withConfidence } from "./step-sequences";

export type Reading =
  /** `hasFailed`: the last calibration saw too little of a face. */
  | { kind: "uncalibrated"; hasFailed: boolean }
  | { kind: "calibrating"; share: number }
  | { kind: "no-face" }
  /** There is a face, but it has not been there long enough. */
  | { kind: "filling" }
  /** `endStep` is the step of its newest frame. */
  | { kind: "window"; sequences: Sequences; endStep: number; framesPerSecond: number };

interface Frame {
  step: number;
  measured: BodyStep | null;
}

/** A device too slow for this many frames calibrates for longer. */
const CALIBRATION_FRAMES = 10;
/** A frame stands in for dropped ones, as in a file with a low frame rate, for this many steps. Later ones are missing. */
const HELD_STEPS = 10;
/** Of the frames of a calibration, and the steps of a window, the share that must have the face. */
const LEAST_WITH_FACE = 0.5;

/** The last few seconds of the camera's measures, as a model would get them from a trial of that length. */
export class LiveWindow {
  readonly #steps: number;
  #frames: Frame[] = [];
  #sounds: number[][] = [];
  #calibration: Frame[] | null = null;
  #resting: Sequence | null = null;
  #hasFailed = false;

  constructor(steps: number) {
    this.#steps = steps;
  }

  get isCalibrated(): boolean {
    return this.#resting !== null;
  }

  calibrate(): void {
    this.#frames = [];
    this.#calibration = [];
    this.#resting = null;
  }

  /** `measured` is null where the frame has no face. */
  add(step: number, measured: BodyStep | null): void {
    const frame = { step, measured };
    // One frame from before the window stays, to stand in for any dropped at its start.
    const first = this.#frames.findLastIndex((each) => each.step <= step + 1 - this.#steps);
    this.#frames = [...this.#frames.slice(Math.max(0, first)), frame];
    if (!this.#calibration) return;
    this.#calibration.push(frame);
    if (calibratedShare(this.#calibration) < 1) return;
    const resting = this.#calibration.map((each) => each.measured);
    this.#hasFailed = !showsFace(resting);
    if (!this.#hasFailed) this.#resting = videoSequence(resting);
    this.#calibration = null;
  }

  /** Steps of sound, in the order of `SOUND_MEASURES`. */
  hear(steps: readonly number[][]): void {
    this.#sounds = [...this.#sounds, ...steps].slice(-this.#steps);
  }

  /** The window that ends just before `now`, the step of a frame that is not added yet. */
  read(now: number, hasFaceNow: boolean): Reading {
    if (this.#calibration) return { kind: "calibrating", share: calibratedShare(this.#calibration) };
    if (!this.#resting) return { kind: "uncalibrated", hasFailed: this.#hasFailed };
    if (!hasFaceNow) return { kind: "no-face" };
    const start = now - this.#steps;
    const measured = withConfidence(this.#frames.map((frame) => frame.measured));
    const steps = range(start, now).map((step) => {
      const at = this.#frames.findLastIndex((frame) => frame.step <= step);
      return at >= 0 && step - this.#frames[at]!.step < HELD_STEPS ? measured[at]! : null;
    });
    if (this.#frames[0]!.step > start || !showsFace(steps)) return { kind: "filling" };
    return {
      kind: "window",
      sequences: {
        video: relativeToBaseline([videoSequence(steps)], RELATIVE_MEASURES, [this.#resting])[0]!,
        lbp: descriptorSequence(steps),
        ...(this.#sounds.length > 0 && { audio: withSpeechTiming(this.#sounds) }),
      },
      endStep: this.#frames.at(-1)!.step,
      framesPerSecond:
        (1000 * this.#frames.filter(({ step }) => step >= start).length) / (this.#steps * STEP_MS),
    };
  }
}

function calibratedShare(frames: readonly Frame[]): number {
  const steps = frames.length > 0 ? frames.at(-1)!.step + 1 - frames[0]!.step : 0;
  return Math.min(1, steps / CALIBRATION_STEPS, frames.length / CALIBRATION_FRAMES);
}

function showsFace(steps: readonly (BodyStep | null)[]): boolean {
  return steps.filter(Boolean).length >= LEAST_WITH_FACE * steps.length;
}
