import { VideoSample } from "mediabunny";
import { LiveState } from "../device/live-state";
import type { FootageSource, Frame } from "./footage-source";
import { Projector } from "./projector";
import { Stills } from "./stills";

export const RATES = [0.25, 0.5, 0.75, 1, 1.5, 2];
const PRELOAD_AHEAD_MS = 5000;

/** Times count from the footage's start. */
export interface PlayerState {
  source: FootageSource | null;
  /** When the frame on screen starts and ends. Both are 0 until there is one. */
  timeMs: number;
  frameEndMs: number;
  isPlaying: boolean;
  rate: number;
  loop: boolean;
  /** Everything before this time has been played. Seeking and stepping do not move it. */
  watchedMs: number;
  /** How many times playing has reached the end. */
  endings: number;
  error: Error | null;
}

const UNPLAYED = { timeMs: 0, frameEndMs: 0, isPlaying: false, watchedMs: 0, endings: 0, error: null };

/**
 * Shows footage on a canvas: from video.js while playing, and from decoded stills otherwise. The state changes
 * only as a frame is drawn, so its time is always that of the picture on screen.
 */
export class Player extends LiveState<PlayerState> {
  readonly canvas = document.createElement("canvas");
  #projector: Projector | null = null;
  #stills: Stills | null = null;
  #playing: AbortController | null = null;
  /** Where the latest seek or step is going, so that quick steps add up. */
  #target: Promise<Frame> | null = null;
  #requests = 0;
  #drawnRequest = 0;

  constructor() {
    super({ ...UNPLAYED, source: null, rate: 1, loop: false });
  }

  /** Puts the player in the page. Call the result to take it out and free what it holds. */
  mount(parent: HTMLElement): () => void {
    const projector = new Projector(parent, (wish) => this[wish]());
    const pauseUnseen = (): void => {
      if (document.hidden) this.pause();
    };
    this.#projector = projector;
    projector.setRate(this.state.rate);
    parent.append(this.canvas);
    document.addEventListener("visibilitychange", pauseUnseen);
    return () => {
      document.removeEventListener("visibilitychange", pauseUnseen);
      this.load(null);
      projector.dispose();
      this.canvas.remove();
      this.#projector = null;
    };
  }

  load(source: FootageSource | null, { autoplay = false } = {}): void {
    this.#stop();
    this.#projector?.unload();
    this.#stills?.clear();
    this.#stills = source && new Stills(source.clip.decoding);
    this.#target = source?.frameAt(0) ?? null;
    this.#drawnRequest = ++this.#requests;
    // Setting the size also wipes the last footage's picture.
    this.canvas.width = source?.clip.picture.width ?? this.canvas.width;
    this.canvas.height = source?.clip.picture.height ?? this.canvas.height;
    this.update({ ...UNPLAYED, source });
    if (autoplay && !document.hidden) this.play();
    else void this.seek(0);
  }

  play(): void {
    const { source, isPlaying } = this.state;
    if (!source || isPlaying) return;
    const playing = new AbortController();
    this.#playing = playing;
    this.update({ isPlaying: true, error: null });
    this.#run(source, playing.signal).catch((error: Error) => {
      if (playing.signal.aborted) return;
      this.pause();
      // After a reload, a browser plays only once the user has pressed something.
      if (error.name !== "NotAllowedError") this.update({ error });
    });
  }

  pause(): void {
    if (!this.state.isPlaying) return;
    this.#stop();
    this.update({ isPlaying: false });
    void this.#moveTo(this.#target);
  }

  toggle(): void {
    if (this.state.isPlaying) this.pause();
    else this.play();
  }

  /** Pauses, and resolves once the frame is drawn. */
  seek(timeMs: number): Promise<void> {
    return this.#moveTo(this.state.source?.frameAt(timeMs));
  }

  /** Moves by `byMs`, and by one frame at least. */
  step(direction: 1 | -1, byMs = 0): Promise<void> {
    const { source } = this.state;
    return this.#moveTo(source && this.#target?.then((frame) => source.frameBeside(frame, direction, byMs)));
  }

  setRate(rate: number): void {
    this.#projector?.setRate(rate);
    this.update({ rate });
  }

  setLoop(loop: boolean): void {
    this.update({ loop });
  }

  async #moveTo(target: Promise<Frame> | null | undefined): Promise<void> {
    if (!target) return;
    this.#stop();
    if (this.state.isPlaying) this.update({ isPlaying: false });
    const stills = this.#stills;
    const request = ++this.#requests;
    this.#target = target;
    try {
      const frame = await target;
      if (request !== this.#requests) return;
      await stills?.lend(frame.reel, frame.index, (still) => {
        if (request < this.#drawnRequest) return;
        this.#drawnRequest = request;
        this.#draw(still, frame, { error: null });
      });
    } catch (error) {
      if (request === this.#requests) this.update({ error: error as Error });
    }
  }

  async #run(source: FootageSource, signal: AbortSignal): Promise<void> {
    const from = await this.#target;
    let fromMs = !from || from.endMs === source.durationMs ? 0 : from.startMs;
    for (;;) {
      fromMs = await this.#playReel(source, fromMs, signal);
      if (fromMs < source.durationMs) continue;
      this.update({ endings: this.state.endings + 1 });
      if (!this.state.loop) return void this.seek(source.durationMs);
      fromMs = 0;
    }
  }

  /** Resolves with the time at which the reel ends. */
  async #playReel(source: FootageSource, fromMs: number, signal: AbortSignal): Promise<number> {
    const { reel, index: first } = await source.frameAt(fromMs);
    const movie = await source.movieOf(reel);
    signal.throwIfAborted();
    this.#drawnRequest = ++this.#requests;
    const isUnbroken = fromMs <= this.state.watchedMs;
    const watched = (toMs: number): Partial<PlayerState> =>
      isUnbroken ? { watchedMs: Math.max(this.state.watchedMs, toMs) } : {};
    const isLast = reel.toMs >= source.footage.endMs;
    const endMs = isLast ? source.durationMs : reel.toMs - source.footage.startMs;

    const { rotation, flip } = source.clip.picture;
    const onFrame = (picture: VideoFrame, index: number): void => {
      const sample = new VideoSample(picture, { rotation, flip });
      const frame = source.frameOf(reel, index);
      // A seek can come to rest a frame early.
      if (index >= first) {
        this.#target = Promise.resolve(frame);
        this.#draw(sample, frame, watched(frame.endMs));
      }
      sample.close();
      if (!isLast && endMs - frame.startMs < PRELOAD_AHEAD_MS) void source.preload(endMs);
    };
    await this.#projector?.show({ reel, movie, fromMs: source.footage.startMs + fromMs, onFrame, signal });
    signal.throwIfAborted();
    this.update(watched(endMs));
    return endMs;
  }

  #draw(picture: VideoSample, frame: Frame, change: Partial<PlayerState>): void {
    const context = this.canvas.getContext("2d", { alpha: false });
    if (context) picture.draw(context, 0, 0, this.canvas.width, this.canvas.height);
    this.update({ timeMs: frame.startMs, frameEndMs: frame.endMs, ...change });
  }

  #stop(): void {
    this.#playing?.abort();
    this.#playing = null;
  }
}
