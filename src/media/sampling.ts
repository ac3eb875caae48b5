import { AudioSampleSink, type InputAudioTrack } from "mediabunny";
import { frameSink } from "./frame-sink";
import type { VideoFile } from "./video-file";

/** A stretch of a clip, cut into equal steps. The last may be short. */
export interface Steps {
  startMs: number;
  endMs: number;
  stepMs: number;
}

export interface SoundStep {
  /** Mono. Silent where the track has no sound, and after the stretch's end. */
  samples: Float32Array;
  sampleRate: number;
}

/** Containers round their timestamps, which must not select the frame before. */
const ROUNDING_MS = 0.01;
/** Audio codecs need the packets just before a sound to decode it. */
const PRE_ROLL_MS = 100;

export function countSteps({ startMs, endMs, stepMs }: Steps): number {
  return Math.max(0, Math.ceil((endMs - startMs - ROUNDING_MS) / stepMs));
}

/** The frame on show at the start of each step, upright, decoded in one run. Each overwrites the last but one. */
export async function* sampleFrames(
  file: VideoFile,
  steps: Steps,
  longestSide: number,
): AsyncGenerator<OffscreenCanvas | null> {
  const [width, height] = await Promise.all([file.video.getDisplayWidth(), file.video.getDisplayHeight()]);
  const nextCanvas = frameCanvases({ width, height }, longestSide);
  const times = Array.from({ length: countSteps(steps) }, (_, step) =>
    file.toFileSeconds(steps.startMs + step * steps.stepMs + ROUNDING_MS),
  );
  for await (const frame of frameSink(file.video).samplesAtTimestamps(times)) {
    const pen = nextCanvas();
    frame?.drawWithFit(pen, { fit: "contain" });
    frame?.close();
    yield frame && pen.canvas;
  }
}

/** Gives two canvases in turn, for pictures of that shape, so that the frame before is still there. */
export function frameCanvases(
  { width, height }: { width: number; height: number },
  longestSide: number,
): () => OffscreenCanvasRenderingContext2D {
  const scale = Math.min(1, longestSide / Math.max(width, height));
  const pens = [0, 1].map(() => {
    const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
    const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (!pen) throw new Error("This browser cannot read video frames.");
    return pen;
  });
  return () => pens.reverse()[0]!;
}

/** The sound of each step, in order. Only one step is held at a time. */
export async function* sampleSound(
  file: VideoFile,
  track: InputAudioTrack,
  steps: Steps,
): AsyncGenerator<SoundStep> {
  const count = countSteps(steps);
  const silence = (sampleRate: number): SoundStep => ({
    samples: new Float32Array(Math.round((steps.stepMs * sampleRate) / 1000)),
    sampleRate,
  });
  let step = 0;
  let current: SoundStep | undefined;
  const from = file.toFileSeconds(steps.startMs - PRE_ROLL_MS);
  for await (const chunk of new AudioSampleSink(track).samples(from, file.toFileSeconds(steps.endMs))) {
    const { sampleRate, numberOfFrames, numberOfChannels } = chunk;
    const chunkMs = file.toClipMs(chunk.timestamp);
    const mono = new Float32Array(numberOfFrames);
    const plane = new Float32Array(numberOfFrames);
    for (let planeIndex = 0; planeIndex < numberOfChannels; planeIndex++) {
      chunk.copyTo(plane, { planeIndex, format: "f32-planar" });
      for (let index = 0; index < numberOfFrames; index++) mono[index]! += plane[index]! / numberOfChannels;
    }
    chunk.close();

    const indexAt = (ms: number): number => Math.round(((ms - chunkMs) * sampleRate) / 1000);
    mono.fill(0, Math.max(0, indexAt(steps.endMs)));
    while (step < count) {
      current ??= silence(sampleRate);
      const start = indexAt(steps.startMs + step * steps.stepMs);
      const end = start + current.samples.length;
      if (end > 0) current.samples.set(mono.subarray(Math.max(0, start), end), Math.max(0, -start));
      if (end > mono.length) break;
      yield current;
      current = undefined;
      step++;
    }
  }
  for (; step < count; step++) {
    yield current ?? silence(await track.getSampleRate());
    current = undefined;
  }
}
