import videojs from "video.js/core.es.js";
import { FrameFollower, type FrameTaker } from "./frame-follower";
import { frameIndexAt, frameIndexStartingAt, type Reel } from "./reel";
import type { Movie } from "./remux";

/** On a busy page, the element's picture can be this far ahead of the frame that the browser announced. */
const CALLBACK_LAG_MS = 250;

export interface Showing {
  reel: Reel;
  movie: Movie;
  /** A time of the clip. */
  fromMs: number;
  onFrame: FrameTaker;
  signal: AbortSignal;
}

/** The video.js player. It runs out of sight, and hands over each frame together with its exact time. */
export class Projector {
  readonly #booth = document.createElement("div");
  readonly #video = document.createElement("video");
  readonly #player: ReturnType<typeof videojs>;
  #loaded: { movie: Movie; url: string } | null = null;
  #isShowing = false;
  /**
   * The element's picture need not be the frame that was announced: Firefox announces one up to a screen refresh early,
   * and on a busy page any browser has moved on. So a picture is used only if it carries its own time, as Chrome's do.
   * Once one has not, the element keeps the time and plays the sound, and the announced frames are decoded apart.
   */
  #stampsPictures = true;

  /** `onAsked` hears of a play or pause that came from outside the page, such as from a media key. */
  constructor(parent: HTMLElement, onAsked: (wish: "play" | "pause") => void) {
    this.#booth.inert = true;
    this.#booth.append(this.#video);
    parent.append(this.#booth);
    this.#video.disablePictureInPicture = true;
    this.#video.disableRemotePlayback = true;
    this.#player = videojs(this.#video, { children: ["mediaLoader"], playsinline: true, preload: "auto" });
    this.#video.addEventListener("play", () => {
      if (this.#isShowing || this.#video.paused) return;
      this.#video.pause();
      onAsked("play");
    });
    this.#video.addEventListener("pause", () => {
      if (this.#isShowing && this.#video.paused && !this.#video.ended) onAsked("pause");
    });
  }

  /** Plays to the end of the reel, or until the signal stops it. */
  async show(showing: Showing): Promise<void> {
    const { reel, movie, fromMs, onFrame, signal } = showing;
    if (this.#loaded?.movie !== movie) this.#load(movie);
    if (this.#video.readyState === 0 || this.#video.currentSrc !== this.#loaded?.url) {
      await this.#event("loadedmetadata", signal);
    }
    const fromSeconds = Math.max(0, fromMs - movie.zeroMs) / 1000;
    if (this.#video.currentTime !== fromSeconds) this.#player.currentTime(fromSeconds);

    const over = new AbortController();
    const stop = (): void => {
      if (over.signal.aborted) return;
      over.abort();
      this.#isShowing = false;
      this.#video.pause();
    };
    signal.throwIfAborted();
    signal.addEventListener("abort", stop, { signal: over.signal });
    const failure = Promise.withResolvers<never>();
    let follower: FrameFollower | undefined;
    const followerFrom = (index: number): FrameFollower => {
      follower ??= new FrameFollower(reel, index, onFrame, over.signal, failure.reject);
      return follower;
    };
    const play = async (): Promise<void> => {
      if (!this.#stampsPictures) await followerFrom(frameIndexAt(reel, fromMs)).ready;
      signal.throwIfAborted();
      this.#isShowing = true;
      this.#relayFrames(showing, (index) => followerFrom(index).reach(index), over.signal);
      const ended = Promise.race([this.#event("ended", over.signal), this.#passedEnd(showing, over.signal)]);
      await Promise.all([this.#video.play(), ended]);
      await follower?.finish();
    };
    await Promise.race([play(), failure.promise]).finally(stop);
  }

  setRate(rate: number): void {
    // Loading a source goes back to the default rate.
    this.#video.defaultPlaybackRate = rate;
    this.#video.playbackRate = rate;
  }

  /** Leaves the element with nothing to play. */
  unload(): void {
    if (!this.#loaded) return;
    URL.revokeObjectURL(this.#loaded.url);
    this.#loaded = null;
    this.#video.removeAttribute("src");
    this.#video.load();
  }

  dispose(): void {
    this.unload();
    this.#player.dispose();
    this.#booth.remove();
  }

  #load(movie: Movie): void {
    this.unload();
    this.#loaded = { movie, url: URL.createObjectURL(movie.blob) };
    // A browser lets only a muted element start by itself, even where there is nothing to hear.
    this.#video.muted = !movie.hasSound;
    this.#player.src({ src: this.#loaded.url, type: movie.blob.type });
  }

  /** `onUnstamped` hears of each announced frame whose picture cannot be had from the element. */
  #relayFrames(showing: Showing, onUnstamped: (index: number) => void, signal: AbortSignal): void {
    const relay: VideoFrameRequestCallback = (_, { mediaTime }) => {
      if (signal.aborted) return;
      this.#video.requestVideoFrameCallback(relay);
      if (this.#video.readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
      const announced = frameIndexStartingAt(showing.reel, showing.movie.zeroMs + mediaTime * 1000);
      if (announced === null) return;
      this.#stampsPictures &&= this.#relayPicture(showing, mediaTime * 1000);
      // During a seek, the announcement may be of a frame from before it.
      if (!this.#stampsPictures && !this.#video.seeking) onUnstamped(announced);
    };
    this.#video.requestVideoFrameCallback(relay);
  }

  /** False if the element's picture does not say which frame it is. */
  #relayPicture({ reel, movie, onFrame }: Showing, announcedMs: number): boolean {
    const picture = new VideoFrame(this.#video);
    const stampedMs = picture.timestamp / 1000;
    const isBlank = stampedMs === 0 && announcedMs > 0;
    const index = isBlank ? null : frameIndexStartingAt(reel, movie.zeroMs + stampedMs);
    if (index !== null) {
      onFrame(picture, index);
      return true;
    }
    picture.close();
    const isPastEnd = movie.zeroMs + stampedMs >= reel.nextStartMs - 1;
    return isPastEnd && stampedMs - announcedMs < CALLBACK_LAG_MS;
  }

  /** A movie can hold a few frames beyond its reel, which others need for decoding. */
  #passedEnd({ reel, movie }: Showing, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (movie.zeroMs + this.#video.currentTime * 1000 >= reel.toMs) resolve();
        else if (!signal.aborted) requestAnimationFrame(check);
      };
      check();
    });
  }

  #event(type: "loadedmetadata" | "ended", signal: AbortSignal): Promise<void> {
    const settled = new AbortController();
    const options = { signal: settled.signal };
    return new Promise<void>((resolve, reject) => {
      signal.throwIfAborted();
      const fail = (): void => {
        reject(new Error(`The browser could not play this video (${this.#video.error?.message}).`));
      };
      signal.addEventListener("abort", () => reject(signal.reason), options);
      this.#video.addEventListener("error", fail, options);
      this.#video.addEventListener(type, () => resolve(), options);
    }).finally(() => settled.abort());
  }
}
