// Runs in the page: load it with `loadInPage`.
import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from "mediabunny";
import { commit } from "../../src/store/commit";
import { readRecords } from "../../src/store/reads";
import { bodies } from "../../src/study/record-kind";
import { clipPlaceKind } from "../../src/study/records/clip-place";
import { amendmentKind, labelKind } from "../../src/study/records/label";

export { probeVideo } from "../../src/media/probe";
export { VideoFile } from "../../src/media/video-file";

const CELLS = 16;
const SAMPLE_RATE = 48_000;

export interface NumberedOptions {
  frames: number;
  frameMs?: number;
  /** The first frame's timestamp. */
  firstMs?: number;
  /** Gaps of up to twice `frameMs`. */
  isUneven?: boolean;
  /** "live" is WebM as a browser records it, with no length and no index. */
  container?: "webm" | "live" | "mp4";
  width?: number;
  rotated?: boolean;
  isSilent?: boolean;
}

/** A video with a steady tone. The top eighth of each frame spells its number in 14 bits, then white, then black. */
export async function numberedVideo(options: NumberedOptions) {
  const {
    frames,
    frameMs = 1001 / 30,
    firstMs = 0,
    isUneven,
    container = "webm",
    width = 160,
    rotated,
  } = options;
  const height = (width * 3) / 4;
  const canvas = rotated ? new OffscreenCanvas(height, width) : new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  if (rotated) pen.setTransform(0, -1, 1, 0, 0, width);
  const format =
    container === "mp4"
      ? new Mp4OutputFormat({ fastStart: "in-memory" })
      : new WebMOutputFormat({ appendOnly: container === "live" });
  const output = new Output({ format, target: new BufferTarget() });
  const codec = container === "mp4" ? "vp9" : "vp8";
  const pictures = new CanvasSource(canvas, { codec, bitrate: width * 3000, keyFrameInterval: 1 });
  const sounds = new AudioSampleSource({ codec: "opus", bitrate: 48_000 });
  output.addVideoTrack(pictures, { rotation: rotated ? 90 : 0 });
  if (!options.isSilent) output.addAudioTrack(sounds);
  await output.start();

  let timeMs = 0;
  for (let frame = 0; frame < frames; frame++) {
    pen.fillStyle = `hsl(${frame * 5} 50% 50%)`;
    pen.fillRect(0, 0, width, height);
    for (let cell = 0; cell < CELLS; cell++) {
      pen.fillStyle = ((frame + (1 << 14)) >> cell) & 1 ? "white" : "black";
      pen.fillRect((cell * width) / CELLS, 0, width / CELLS, height / 8);
    }
    const lastsMs = isUneven ? frameMs * (0.4 + ((frame * 7) % 11) / 7) : frameMs;
    await pictures.add((firstMs + timeMs) / 1000, lastsMs / 1000);
    timeMs += lastsMs;
  }
  if (!options.isSilent) await addTone(sounds, firstMs, timeMs);
  await output.finalize();
  return new Blob([output.target.buffer!]);
}

async function addTone(sounds: AudioSampleSource, fromMs: number, lastsMs: number) {
  const data = Float32Array.from(
    { length: (lastsMs * SAMPLE_RATE) / 1000 },
    (_, index) => Math.sin(index / 30) / 2,
  );
  const tone = new AudioSample({
    data,
    format: "f32",
    numberOfChannels: 1,
    sampleRate: SAMPLE_RATE,
    timestamp: fromMs / 1000,
  });
  await sounds.add(tone);
  tone.close();
}

/** The number in a picture, or -1 if it has none, as when it is turned the wrong way. */
export function readNumber(picture: HTMLCanvasElement | HTMLVideoElement) {
  const pen = new OffscreenCanvas(CELLS, CELLS * 4).getContext("2d", { willReadFrequently: true })!;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, 0, 0, CELLS, CELLS * 4);
  const { data } = pen.getImageData(0, 4, CELLS, 1);
  let bits = 0;
  for (let cell = 0; cell < CELLS; cell++) bits += Number(data[cell * 4]! > 128) << cell;
  return bits >> 14 === 1 ? bits - (1 << 14) : -1;
}

export function numberOnScreen() {
  return readNumber(document.querySelector("[aria-label=Video] canvas")!);
}

/** Stores a file as the copy of each of these clips, as an import would have. */
export async function storeCopies(study: string, fingerprints: string[], file: Blob) {
  const root = await navigator.storage.getDirectory();
  const folder = await root.getDirectoryHandle(`clips-${study}`, { create: true });
  for (const fingerprint of fingerprints) {
    await file
      .stream()
      .pipeTo(await (await folder.getFileHandle(fingerprint, { create: true })).createWritable());
  }
  const places = fingerprints.map((fingerprint) =>
    clipPlaceKind.put({ fingerprint, place: { kind: "copy" } }),
  );
  await commit({ study, author: null }, places);
}

export async function readLabels(study: string) {
  return {
    labels: bodies(await readRecords(study, labelKind)),
    amendments: bodies(await readRecords(study, amendmentKind)),
  };
}
