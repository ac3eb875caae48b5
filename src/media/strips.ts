import { range } from "d3-array";
import { AudioSampleSink } from "mediabunny";
import type { FootageSource } from "./footage-source";

/** Quiet sound is drawn larger, but no more than this many times, so that silence still looks silent. */
const MAX_GAIN = 10;

/** Draws a part of the footage across a canvas. Times count from the footage's start. */
export type StripDrawer = (
  canvas: HTMLCanvasElement,
  source: FootageSource,
  partMs: [from: number, to: number],
  signal: AbortSignal,
) => Promise<void>;

/** Each tile shows the frame at its middle. */
export const drawThumbnails: StripDrawer = async (canvas, source, [fromMs, toMs], signal) => {
  const context = canvas.getContext("2d");
  const { file, decoding, picture } = source.clip;
  const tileWidth = (canvas.height * picture.width) / picture.height;
  const seconds = range(0, canvas.width, tileWidth).map((x) => {
    const timeMs = fromMs + ((x + tileWidth / 2) / canvas.width) * (toMs - fromMs);
    return file.toFileSeconds(source.footage.startMs + Math.min(timeMs, source.durationMs - 1));
  });
  let x = 0;
  for await (const sample of decoding.sink.samplesAtTimestamps(seconds)) {
    if (context && !signal.aborted) sample?.draw(context, x, 0, tileWidth, canvas.height);
    sample?.close();
    if (signal.aborted) return;
    x += tileWidth;
  }
};

/** The loudest moment in each column of pixels, in the canvas's text colour. Nothing where sound is not allowed. */
export const drawWaveform: StripDrawer = async (canvas, source, [fromMs, toMs], signal) => {
  const { file } = source.clip;
  const context = canvas.getContext("2d");
  if (!context || !file.audio || !source.hasSound) return;
  const { width, height } = canvas;
  const from = file.toFileSeconds(source.footage.startMs + fromMs);
  const to = file.toFileSeconds(source.footage.startMs + toMs);
  const peaks = new Float32Array(width);
  for await (const sample of new AudioSampleSink(file.audio).samples(from, to)) {
    const values = new Float32Array(sample.numberOfFrames);
    const firstColumn = ((sample.timestamp - from) / (to - from)) * width;
    const columnsPerValue = width / (to - from) / sample.sampleRate;
    for (let planeIndex = 0; planeIndex < sample.numberOfChannels; planeIndex++) {
      sample.copyTo(values, { planeIndex, format: "f32-planar" });
      for (let index = 0; index < values.length; index++) {
        const column = Math.floor(firstColumn + index * columnsPerValue);
        const loudness = Math.abs(values[index] ?? 0);
        if (loudness > (peaks[column] ?? Infinity)) peaks[column] = loudness;
      }
    }
    sample.close();
    if (signal.aborted) return;
  }
  const gain = Math.min(MAX_GAIN, 0.9 / Math.max(...peaks));
  context.fillStyle = getComputedStyle(canvas).color;
  for (const [column, peak] of peaks.entries()) {
    const size = Math.max(1, peak * gain * height);
    context.fillRect(column, (height - size) / 2, 1, size);
  }
};
