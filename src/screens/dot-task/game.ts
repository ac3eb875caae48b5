import { LiveState } from "../../device/live-state";
import { type Dot, dotArrays } from "../../study/dot-task/dot-arrays";
import { testTrialCount } from "../../study/dot-task/settings";
import {
  type Answer,
  type PlannedTrial,
  practiceTrials,
  type Side,
  testTrials,
  trialAttributes,
} from "../../study/dot-task/trial-plan";
import type { Condition, DotTaskSettings } from "../../study/records/dot-task";
import type { Recorder } from "../common/camera/recorder";
import { playTune } from "./sounds";

const INTERRUPTED = "Interrupted before the answer";
/** The dots go at the refresh nearest to their time, which at 60 Hz is within this. */
const HALF_REFRESH_MS = 8;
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
}

interface GameParts {
  recorder: Recorder;
  settings: DotTaskSettings;
  participant: string;
  /** Called only when the test trials begin, so that a child who stops in practice takes no place. */
  assign: () => Promise<Condition>;
}

/** One child's run. It follows its recorder: it waits while that is paused, and ends when that does. */
export class Game extends LiveState<GameState> {
  readonly #parts: GameParts;
  #onInput: ((input: Side | "go", atMs: number) => void) | null = null;

  constructor(parts: GameParts) {
    const { practiceTrials: practice } = parts.settings;
    const total = practice || testTrialCount(parts.settings);
    super({ scene: { kind: "welcome" }, isPractice: practice > 0, done: 0, total });
    this.#parts = parts;
  }

  /** A side counts only once the dots have gone, and "go" only where the game waits for it. */
  press(input: Side | "go", atMs: number): void {
    this.#onInput?.(input, atMs);
  }

  /** Resolves when the last trial is over or the recorder has stopped. */
  async play(): Promise<void> {
    const { settings, participant, assign } = this.#parts;
    const go = (kind: "welcome" | "practised"): Promise<boolean> =>
      this.#whileRecording(async (signal) => {
        this.update({ scene: { kind } });
        await this.#input(["go"], signal);
      });

    if (!(await go("welcome"))) return;
    if (settings.practiceTrials > 0) {
      if (!(await this.#block(practiceTrials(settings, participant), null))) return;
      if (!(await go("practised"))) return;
    }
    const condition = await assign();
    if (!(await this.#block(testTrials(settings, participant, condition), condition))) return;
    await this.#whileRecording(async (signal) => {
      this.update({ scene: { kind: "end" } });
      playTune("end");
      await wait(CHEER_MS, signal);
    });
  }

  /** A trial that a pause cuts off before its answer is shown again with fresh dots. */
  #block(trials: readonly PlannedTrial[], condition: Condition | null): Promise<boolean> {
    this.update({ isPractice: condition === null, done: 0, total: trials.length });
    let attempt = 0;
    return this.#whileRecording(async (signal) => {
      try {
        while (this.state.done < trials.length)
          await this.#trial(trials[this.state.done]!, attempt, condition, signal);
      } finally {
        attempt++;
      }
    });
  }

  async #trial(
    trial: PlannedTrial,
    attempt: number,
    condition: Condition | null,
    signal: AbortSignal,
  ): Promise<void> {
    const { recorder, settings } = this.#parts;
    const order = this.state.done + 1;
    const arrays = dotArrays(trial, attempt);
    this.update({ scene: { kind: "gap" } });
    await wait(settings.gapMs, signal);

    // What is drawn in one refresh is on the screen at the next.
    const drawnMs = await nextRefresh(signal);
    this.update({ scene: { kind: "dots", arrays } });
    const startMs = await nextRefresh(signal);
    let displayMs: number | null = null;
    let answer: Answer | null = null;
    let feedbackMs: number | null = null;
    const store = (endMs: number | null): void => {
      if (!condition) return;
      const attributes = trialAttributes(trial, {
        condition,
        order,
        feedback: settings.feedback,
        displayMs,
        answer,
      });
      const exclusion = answer ? null : INTERRUPTED;
      recorder.addTrial({ name: String(order), startMs, endMs, feedbackMs, attributes, exclusion });
    };
    try {
      store(null);
      while ((await nextRefresh(signal)) < drawnMs + settings.displayMs - HALF_REFRESH_MS);
      this.update({ scene: { kind: "gap" } });
      const goneMs = await nextRefresh(signal);
      displayMs = goneMs - startMs;
      this.update({ scene: { kind: "choice" } });

      const { input: side, atMs } = await this.#input(["left", "right"], signal);
      answer = { side, responseMs: Math.max(0, atMs - goneMs) };
      feedbackMs = performance.now();
      const isNeutral = condition !== null && settings.feedback === "neutral";
      playTune(isNeutral ? "neutral" : side === trial.moreSide ? "right" : "wrong");
      this.update({ scene: { kind: "answered", side }, done: order });
      store(null);
      await wait(settings.afterAnswerMs, signal);
    } finally {
      store(performance.now());
    }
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
