import type { Rotation } from "mediabunny";
import type { Clip } from "../study/records/clip";
import type { Footage } from "../study/records/trial";
import { checkDecodable } from "./probe";
import { frameIndexAt, readReel, type Reel, ROUNDING_MS } from "./reel";
import { type Movie, remux } from "./remux";
import { type Decoding, planDecoding } from "./stills";
import { VideoFile } from "./video-file";

const REEL_BYTES = 32 * 2 ** 20;
const MIN_REEL_MS = 15_000;
const MAX_REEL_MS = 300_000;
const REELS_KEPT = 3;
const FILES_KEPT = 3;

/** One frame. Its times count from the footage's start, and never lie outside it. */
export interface Frame {
  reel: Reel;
  index: number;
  startMs: number;
  endMs: number;
}

/** How frames are stored, and the size at which they are shown. */
interface Picture {
  width: number;
  height: number;
  rotation: Rotation;
  flip: boolean;
}

interface OpenClip {
  file: VideoFile;
  decoding: Decoding;
  picture: Picture;
  reelMs: number;
}

/** Trials cut from one recording share its index, which takes a while to read when the recording is long. */
const openClips = new Map<string, Promise<OpenClip>>();

/** A stretch of a clip, with or without its sound. A long one is read a reel at a time, never whole. */
export class FootageSource {
  readonly footage: Footage;
  readonly durationMs: number;
  readonly hasSound: boolean;
  readonly clip: OpenClip;
  readonly #reels = new Map<number, Promise<Reel>>();
  readonly #movies = new WeakMap<Reel, Promise<Movie>>();

  private constructor(clip: OpenClip, footage: Footage, sound: boolean) {
    this.clip = clip;
    this.footage = footage;
    this.durationMs = footage.endMs - footage.startMs;
    this.hasSound = sound && clip.file.audio !== null;
  }

  static async open(file: File, clip: Clip, footage: Footage, sound: boolean): Promise<FootageSource> {
    const key = `${clip.fingerprint}/${file.name}/${file.lastModified}`;
    const opened = await recall(openClips, key, FILES_KEPT, () => openClip(file, clip));
    // Past the end of its clip a trial has nothing to show, and could never be played through.
    const endMs = Math.min(footage.endMs, clip.durationMs);
    if (endMs <= footage.startMs) throw new Error("The trial starts after the end of its video.");
    return new FootageSource(opened, { ...footage, endMs }, sound);
  }

  /** The frame on screen at a time, or the first or last frame for a time outside the footage. */
  async frameAt(timeMs: number): Promise<Frame> {
    const { startMs, endMs } = this.footage;
    const { file, reelMs } = this.clip;
    const withinMs = Math.max(0, Math.min(timeMs, this.durationMs - 2 * ROUNDING_MS));
    const number = Math.floor((withinMs + ROUNDING_MS) / reelMs);
    const fromMs = startMs + number * reelMs;
    const reel = await recall(this.#reels, number, REELS_KEPT, () =>
      readReel(file, fromMs, Math.min(endMs, fromMs + reelMs)),
    );
    return this.frameOf(reel, frameIndexAt(reel, startMs + withinMs));
  }

  /** The frame that lies `byMs` away, and one frame away at least. At either end, the same one. */
  frameBeside({ startMs, endMs }: Frame, direction: 1 | -1, byMs: number): Promise<Frame> {
    const previousMs = startMs - ROUNDING_MS - 0.01;
    return this.frameAt(
      direction === 1 ? Math.max(endMs, startMs + byMs) : Math.min(previousMs, startMs - byMs),
    );
  }

  frameOf(reel: Reel, index: number): Frame {
    const startMs = (reel.startsMs[index] ?? 0) - this.footage.startMs;
    const endMs = (reel.startsMs[index + 1] ?? reel.nextStartMs) - this.footage.startMs;
    return {
      reel,
      index,
      startMs: startMs < ROUNDING_MS ? 0 : startMs,
      endMs: endMs >= this.durationMs - ROUNDING_MS ? this.durationMs : endMs,
    };
  }

  movieOf(reel: Reel): Promise<Movie> {
    const movie = this.#movies.get(reel) ?? remux(reel, this.hasSound);
    this.#movies.set(reel, movie);
    return movie;
  }

  /** Does ahead of time what playing from here needs. A failure is left for the playing itself to report. */
  async preload(timeMs = 0): Promise<void> {
    await this.frameAt(timeMs)
      .then(({ reel }) => this.movieOf(reel))
      .catch(() => undefined);
  }
}

async function openClip(blob: File, clip: Clip): Promise<OpenClip> {
  const file = await VideoFile.open(blob);
  await checkDecodable(file);
  const { video } = file;
  const fittingMs = Math.round((clip.durationMs * REEL_BYTES) / clip.sizeBytes);
  return {
    file,
    decoding: await planDecoding(file),
    picture: {
      width: await video.getDisplayWidth(),
      height: await video.getDisplayHeight(),
      rotation: await video.getRotation(),
      flip: await video.getFlip(),
    },
    reelMs: Math.min(MAX_REEL_MS, Math.max(MIN_REEL_MS, fittingMs)),
  };
}

/** Keeps the few most recently used results. A failure is forgotten, so that it can be tried again. */
function recall<Key, Value>(
  recent: Map<Key, Promise<Value>>,
  key: Key,
  kept: number,
  make: () => Promise<Value>,
): Promise<Value> {
  const value = recent.get(key) ?? make();
  recent.delete(key);
  recent.set(key, value);
  for (const old of [...recent.keys()].slice(0, -kept)) recent.delete(old);
  value.catch(() => recent.delete(key));
  return value;
}
