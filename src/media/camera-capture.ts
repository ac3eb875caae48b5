import type { MicrophoneChunk } from "./microphone.worklet";
// oxlint-disable-next-line import/default -- Vite bundles the module and exports its address
import workletUrl from "./microphone.worklet?worker&url";
import { SAMPLE } from "./picture-watch";
import { SAMPLE_RATE } from "./sound-track";

// MediaRecorder does not say when its first frame was taken, or how much of a pause it left out. Here
// every picture and sound has its time on the page's clock, which also times whatever the page shows.

/** The audio thread runs in bursts, so the earliest of this many chunks says best when they came in. */
const CHUNKS_COMPARED = 8;
/** A capture time further off than this is on some other clock. */
const PLAUSIBLE_DELAY_MS = 2000;

export interface PictureCapture {
  width: number;
  height: number;
  /** The frame that the camera shows now, upright, and at one size even if a tablet is turned. */
  take: () => ImageBitmap;
  /** That frame's pixels for a `PictureWatch`. */
  sample: () => Uint8ClampedArray;
}

/** Calls `onFrame` with the time at which each frame was taken, while the page is visible and until `signal` aborts. */
export async function capturePictures(
  stream: MediaStream,
  signal: AbortSignal,
  onFrame: (pageMs: number) => void,
): Promise<PictureCapture> {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  video.srcObject = new MediaStream(stream.getVideoTracks());
  // Safari pauses, and Firefox slows, a video that is not on screen.
  video.style.cssText = "position:fixed;top:0;left:0;width:2px;height:2px;opacity:.01;pointer-events:none";
  video.ariaHidden = "true";
  document.body.append(video);
  signal.addEventListener("abort", () => {
    video.srcObject = null;
    video.remove();
  });
  await video.play();

  const follow: VideoFrameRequestCallback = (nowMs, { captureTime = -Infinity, presentationTime }) => {
    if (signal.aborted) return;
    video.requestVideoFrameCallback(follow);
    onFrame(Math.abs(nowMs - captureTime) < PLAUSIBLE_DELAY_MS ? captureTime : presentationTime);
  };
  video.requestVideoFrameCallback(follow);

  // Encoders need even sides.
  const [width, height] = [video.videoWidth & ~1, video.videoHeight & ~1];
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", { alpha: false })!;
  const take = (): ImageBitmap => {
    const fit = Math.min(width / video.videoWidth, height / video.videoHeight);
    const [wide, high] = [video.videoWidth * fit, video.videoHeight * fit];
    pen.drawImage(video, (width - wide) / 2, (height - high) / 2, wide, high);
    return canvas.transferToImageBitmap();
  };
  const sampler = new OffscreenCanvas(SAMPLE.width, SAMPLE.height).getContext("2d", {
    alpha: false,
    willReadFrequently: true,
  })!;
  sampler.imageSmoothingEnabled = false;
  const sample = (): Uint8ClampedArray => {
    sampler.drawImage(video, 0, 0, SAMPLE.width, SAMPLE.height);
    return sampler.getImageData(0, 0, SAMPLE.width, SAMPLE.height).data;
  };
  return { width, height, take, sample };
}

/** Calls `onSound` with the microphone's samples and the time of the first, until `signal` aborts. */
export async function captureSound(
  stream: MediaStream,
  signal: AbortSignal,
  onSound: (samples: Float32Array, pageMs: number) => void,
): Promise<void> {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  signal.addEventListener("abort", () => void context.close());
  // An iPad suspends it while another app is in front.
  document.addEventListener("visibilitychange", () => void context.resume().catch(() => {}), { signal });
  await context.audioWorklet.addModule(workletUrl);
  const tap = new AudioWorkletNode(context, "microphone", { channelCount: 1, channelCountMode: "explicit" });
  context.createMediaStreamSource(stream).connect(tap).connect(context.destination);

  const settings: MediaTrackSettings & { latency?: number } = stream.getAudioTracks()[0]?.getSettings() ?? {};
  const latencyMs = (settings.latency ?? 0) * 1000;
  let heardMs = 0;
  let offsetsMs: number[] = [];
  tap.port.onmessage = ({ data: { samples, wallMs } }: MessageEvent<MicrophoneChunk>) => {
    const startMs = heardMs;
    heardMs += (samples.length / SAMPLE_RATE) * 1000;
    const cameInMs = performance.now() - (Date.now() - wallMs);
    offsetsMs = [...offsetsMs.slice(1 - CHUNKS_COMPARED), cameInMs - heardMs];
    if (!signal.aborted) onSound(samples, startMs + Math.min(...offsetsMs) - latencyMs);
  };
}
