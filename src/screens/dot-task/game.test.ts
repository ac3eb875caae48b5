import { afterEach, expect, test, vi } from "vitest";
import { LiveState } from "../../device/live-state";
import { PictureWatch, SAMPLE } from "../../media/picture-watch";
import { wholeRun } from "../../study/dot-task/run-plan";
import { DEFAULT_SETTINGS, readPairs } from "../../study/dot-task/settings";
import type { DotTaskSettings } from "../../study/records/dot-task";
import type { RecordedSpan } from "../../study/records/recording";
import type { Recorder } from "../common/camera/recorder";
import { Game } from "./game";

vi.mock("./sounds", () => ({ playTune: () => {} }));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const REFRESH_MS = 16;

/** Stands in for the camera and the disk. Each look at the picture holds the page up for `lookMs`. */
class SimulatedRecorder extends LiveState<{ stage: string }> {
  readonly spans = new Map<number, RecordedSpan>();
  lookMs = 0;
  heldUpMs = 0;
  looks = 0;
  readonly picture = new PictureWatch(() => {
    this.heldUpMs += this.lookMs;
    const half = SAMPLE.width * SAMPLE.height * 2;
    return new Uint8ClampedArray(2 * half).fill(100 + (++this.looks % 100), half);
  });
  addTrial = (span: RecordedSpan) => this.spans.set(span.startMs, span);
  pause = () => this.update({ stage: "paused" });
  resume = () => this.update({ stage: "recording" });
}

/** Plays a run on a simulated screen. The page stalls once, for `stallMs`, just after the first answer. */
async function play(changes: Partial<DotTaskSettings>, { lookMs = 0, stallMs = 0 }) {
  vi.useFakeTimers({ toFake: ["setTimeout", "setInterval", "clearInterval", "performance"] });
  const waiting: ((atMs: number) => void)[] = [];
  vi.stubGlobal("requestAnimationFrame", (callback: (atMs: number) => void) => waiting.push(callback));
  vi.stubGlobal("document", { hidden: false });
  const recorder = Object.assign(new SimulatedRecorder({ stage: "recording" }), { lookMs });
  const settings = { ...DEFAULT_SETTINGS, pairs: readPairs("10:5"), practiceTrials: 0, ...changes };
  const game = new Game({
    ...wholeRun(settings, "p1"),
    recorder: recorder as unknown as Recorder,
    earlierRecordings: 0,
    assign: () => Promise.resolve("Easy-First"),
  });
  void game.play();
  for (let stalls = 0; game.state.scene.kind !== "end";) {
    const atMs = performance.now();
    if (recorder.state.stage === "paused") game.resume({ needsPicture: true });
    // As in a browser, a refresh has the camera's frame first, and then the page's own drawing.
    recorder.picture.addFrame(atMs);
    for (const callback of waiting.splice(0)) callback(atMs);
    await vi.advanceTimersByTimeAsync(0);
    if (game.state.scene.kind === "answered" && stalls++ === 0) recorder.heldUpMs += stallMs;
    game.press(game.state.scene.kind === "welcome" ? "go" : "left", atMs);
    const refreshes = 1 + Math.floor(recorder.heldUpMs / REFRESH_MS);
    recorder.heldUpMs = 0;
    await vi.advanceTimersByTimeAsync(refreshes * REFRESH_MS);
  }
  return { spans: [...recorder.spans.values()], looks: recorder.looks };
}

test.each([112, 304, 2512])(
  "slow looks at the picture leave a display of %i ms as it is",
  async (displayMs) => {
    const shownMs = new Set<string | undefined>();
    // Each gap puts the looks elsewhere among the dots.
    for (let gapMs = 200; gapMs < 420; gapMs += REFRESH_MS) {
      const { spans, looks } = await play({ displayMs, gapMs, repeats: 2 }, { lookMs: 48 });
      for (const { attributes } of spans) shownMs.add(attributes.display_ms);
      expect(looks).toBeGreaterThan((spans.at(-1)!.endMs! - 1000) / 400);
    }
    expect([...shownMs]).toEqual([String(displayMs)]);
  },
);

test.each([
  [undefined, ["The picture froze", null, null]],
  [2000, [null, null]],
])(
  "a stall is lost picture, and spoils a trial only from the limit of %s",
  async (spoilingMs, exclusions) => {
    const { spans } = await play({ repeats: 2, spoilingMs }, { stallMs: 1200 });
    expect(spans.map(({ exclusion }) => exclusion)).toEqual(exclusions);
    expect(spans[0]!.attributes.lost_picture_ms).toBe("1216");
  },
);
