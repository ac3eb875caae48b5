import { LiveState } from "../../device/live-state";
import type { PictureFault } from "../../media/picture-watch";
import { type Dot, dotArrays } from "../../study/dot-task/dot-arrays";
import { afterRecordings, type RunPlan } from "../../study/dot-task/run-plan";
import { numberIn, testTrialCount } from "../../study/dot-task/settings";
import {
  type Answer,
  type PlannedTrial,
  practiceTrials,
  type Side,
  testTrials,
  trialAttributes,
} from "../../study/dot-task/trial-plan";
import type { Condition } from "../../study/records/dot-task";
import type { Recorder } from "../common/camera/recorder";
import { playTune } from "./sounds";

const INTERRUPTED = "Interrupted before the answer";
const SPOILED: Record<PictureFault, string> = {
  blank: "The camera showed nothing",
  frozen: "The picture froze",
};
/** The dots go at the refresh nearest to their time, which at 60 Hz is within this. */
const HALF_REFRESH_MS = 8;
/** For this long before the dots come or go, the picture is not looked at, so that they do so on time. */
const QUIET_MS = 150;
const CHEER_MS = 2000;

export type Scene =
  | { kind: "welcome" | "practised" | "gap" | "choice" | "end" }
  | { kind: "dots"; arrays: Record<Side, Dot[]> }
  | { kind: "answered"; side: Side };

interface GameState {
  scene: Scene;
  isPractice: boolean;
  /** Trials answered, of `total` in this part. */
  done: number;
  total: number;
  /** Why it paused by itself, if it did. */
  fault: PictureFault | null;
  isPictureBack: boolean;
}

interface GameParts extends RunPlan {
  recorder: Recorder;
  earlierRecordings: number;
  /** Called only when the test trials begin, so that a child who stops in practice takes no place. */
  assign: () => Promise<Condition>;
}

interface Showing {
  trial: PlannedTrial;
  /** Its place, counting from 1. */
  order: number;
  attempt: number;
  /** Null in practice. */
  condition: Condition | null;
  /** The places that need no further showing, which this one joins if it goes well. */
  done: Set<number>;
}

/** One child's run. It follows its recorder: it waits while that is paused, and ends when that does. */
export class Game extends LiveState<GameState> {
  readonly #parts: GameParts;
  #onInput: ((input: Side | "go", atMs: number) => void) | null = null;
  #needsPicture = true;

  constructor(parts: GameParts) {
    const { practiceTrials: practice } = parts.settings;
    const total = practice || testTrialCount(parts.settings);
    super({
      scene: { kind: "welcome" },
      isPractice: practice > 0,
      done: parts.done.size,
      total,
      fault: null,
      isPictureBack: false,
    });
    this.#parts = parts;
  }

  /** A side counts only once the dots have gone, and "go" only where the game waits for it. */
  press(input: Side | "go", atMs: number): void {
    this.#onInput?.(input, atMs);
  }

  /** Without `needsPicture` it no longer pauses for a lost picture, or shows such a trial again. */
  resume({ needsPicture }: { needsPicture: boolean }): void {
    this.#needsPicture &&= needsPicture;
    this.update({ fault: null });
    this.#parts.recorder.resume();
  }

  /** Resolves when the last trial is over or the recorder has stopped. */
  async play(): Promise<void> {
    const over = new AbortController();
    const { recorder, settings } = this.#parts;
    const onPicture = (fault: PictureFault | null): void => {
      if (fault) this.#pauseFor(fault);
      else if (this.state.fault && !this.state.isPictureBack) this.update({ isPictureBack: true });
    };
    recorder.picture.follow(numberIn(settings, "spoilingMs"), onPicture, over.signal);
    await this.#playParts().finally(() => over.abort());
  }

  #pauseFor(fault: PictureFault): void {
    if (!this.#needsPicture || this.state.scene.kind === "end") return;
    this.update({ fault, isPictureBack: false });
    this.#parts.recorder.pause();
  }

  async #playParts(): Promise<void> {
    const { settings, drawnFor, assign } = this.#parts;
    const go = (kind: "welcome" | "practised"): Promise<boolean> =>
      this.#whileRecording(async (signal) => {
        this.update({ scene: { kind } });
        await this.#input(["go"], signal);
      });

    if (!(await go("welcome"))) return;
    if (settings.practiceTrials > 0) {
      if (!(await this.#block(practiceTrials(settings, drawnFor), null))) return;
      if (!(await go("practised"))) return;
    }
    const condition = await assign();
    if (!(await this.#block(testTrials(settings, drawnFor, condition), condition))) return;
    await this.#whileRecording(async (signal) => {
      this.update({ scene: { kind: "end" } });
      playTune("end");
      await wait(CHEER_MS, signal);
    });
  }

  /** A trial that a pause cuts off before its answer, or that loses its picture, is shown again with fresh dots. */
  #block(trials: readonly PlannedTrial[], condition: Condition | null): Promise<boolean> {
    const done = new Set(this.#parts.done);
    this.update({ isPractice: condition === null, done: done.size, total: trials.length });
    let attempt = 0;
    return this.#whileRecording(async (signal) => {
      try {
        for (const [index, planned] of trials.entries()) {
          if (done.has(index + 1)) continue;
          const trial = afterRecordings(planned, this.#parts.earlierRecordings);
          await this.#trial({ trial, order: index + 1, attempt, condition, done }, signal);
          signal.throwIfAborted();
        }
      } finally {
        attempt++;
      }
    });
  }

  async #trial({ trial, order, attempt, condition, done }: Showing, signal: AbortSignal): Promise<void> {
    const { recorder, settings } = this.#parts;
    const arrays = dotArrays(trial, attempt);
    this.update({ scene: { kind: "gap" } });
    const dueMs = performance.now() + settings.gapMs;
    const { drawnMs, shownMs: startMs } = await this.#showAt(dueMs, { kind: "dots", arrays }, signal);
    let displayMs: number | null = null;
    let answer: Answer | null = null;
    let feedbackMs: number | null = null;
    const store = (endMs: number | null): void => {
      const { lostMs, fault } = recorder.picture.longestLoss(startMs, performance.now());
      const isSpoiled = condition !== null && lostMs >= numberIn(settings, "spoilingMs");
      if (answer && !(isSpoiled && this.#needsPicture)) done.add(order);
      else done.delete(order);
      this.update({ done: done.size });
      if (!condition) return;
      const shown = {
        condition,
        order,
        feedback: settings.feedback,
        displayMs,
        lostPictureMs: lostMs,
        answer,
      };
      const attributes = trialAttributes(trial, shown);
      const exclusion = answer ? (isSpoiled ? SPOILED[fault] : null) : INTERRUPTED;
      recorder.addTrial({ name: String(order), startMs, endMs, feedbackMs, attributes, exclusion });
      if (endMs !== null && isSpoiled && !signal.aborted) this.#pauseFor(fault);
    };
    try {
      store(null);
      const { shownMs: goneMs } = await this.#showAt(drawnMs + settings.displayMs, { kind: "gap" }, signal);
      displayMs = goneMs - startMs;
      this.update({ scene: { kind: "choice" } });

      const { input: side, atMs } = await this.#input(["left", "right"], signal);
      answer = { side, responseMs: Math.max(0, atMs - goneMs) };
      feedbackMs = performance.now();
      const isNeutral = condition !== null && settings.feedback === "neutral";
      playTune(isNeutral ? "neutral" : side === trial.moreSide ? "right" : "wrong");
      this.update({ scene: { kind: "answered", side } });
      store(null);
      await wait(settings.afterAnswerMs, signal);
    } finally {
      store(performance.now());
    }
  }

  /** Draws a scene in the refresh nearest to `dueMs`. What is drawn in one refresh is on the screen at the next. */
  async #showAt(
    dueMs: number,
    scene: Scene,
    signal: AbortSignal,
  ): Promise<{ drawnMs: number; shownMs: number }> {
    const refreshFrom = async (fromMs: number): Promise<number> => {
      let atMs = await nextRefresh(signal);
      while (atMs < fromMs) atMs = await nextRefresh(signal);
      return atMs;
    };
    if (performance.now() < dueMs - QUIET_MS) await refreshFrom(dueMs - QUIET_MS);
    return this.#parts.recorder.picture.resting(async () => {
      const drawnMs = await refreshFrom(dueMs - HALF_REFRESH_MS);
      this.update({ scene });
      return { drawnMs, shownMs: await nextRefresh(signal) };
    });
  }

  /** Runs a step, and again from its start after each pause. False if the recorder stopped first. */
  async #whileRecording(step: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    const { recorder } = this.#parts;
    const changed = (): Promise<void> =>
      new Promise((resolve) => {
        const stop = recorder.subscribe(() => resolve(stop()));
      });
    for (;;) {
      while (recorder.state.stage === "paused") await changed();
      if (recorder.state.stage !== "recording") return false;
      const paused = new AbortController();
      const stop = recorder.subscribe(() => paused.abort());
      try {
        await step(paused.signal);
        return true;
      } catch (error) {
        if (!paused.signal.aborted) throw error;
        this.update({ scene: { kind: "gap" } });
      } finally {
        stop();
      }
    }
  }

  #input<Input extends Side | "go">(
    wanted: Input[],
    signal: AbortSignal,
  ): Promise<{ input: Input; atMs: number }> {
    return unlessAborted(signal, (resolve) => {
      this.#onInput = (pressed, atMs) => {
        const input = wanted.find((each) => each === pressed);
        if (input) resolve({ input, atMs });
      };
    });
  }
}

function wait(ms: number, signal: AbortSignal): Promise<void> {
  return unlessAborted(signal, (resolve) => setTimeout(resolve, ms));
}

function nextRefresh(signal: AbortSignal): Promise<number> {
  return unlessAborted(signal, requestAnimationFrame);
}

function unlessAborted<Value>(
  signal: AbortSignal,
  start: (resolve: (value: Value) => void) => void,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    start((value) => {
      signal.removeEventListener("abort", abort);
      resolve(value);
    });
  });
}
