import type { SoundStep } from "./sampling";
// oxlint-disable-next-line import/default -- Vite gives the bundled file's address
import soundStepsUrl from "./sound-steps.worklet?worker&url";

export interface StreamFrame {
  /** Counted by the clock of `performance.now()`. */
  step: number;
  /** Copies the picture. Call it at once, or not at all. */
  take: () => Promise<ImageBitmap>;
}

/** Offers the first frame of each step, until `signal` aborts. A camera that freezes offers none. */
export async function sampleStreamFrames(
  stream: MediaStream,
  stepMs: number,
  signal: AbortSignal,
  onFrame: (frame: StreamFrame) => void,
): Promise<void> {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  let last = -1;
  const offer: VideoFrameRequestCallback = (nowMs, { captureTime = nowMs }) => {
    if (signal.aborted) return;
    video.requestVideoFrameCallback(offer);
    const step = Math.floor(captureTime / stepMs);
    if (step <= last) return;
    last = step;
    onFrame({ step, take: () => createImageBitmap(video) });
  };
  signal.throwIfAborted();
  signal.addEventListener("abort", () => (video.srcObject = null));
  video.srcObject = stream;
  video.requestVideoFrameCallback(offer);
  await video.play();
}

/** Gives each step of the microphone's sound, in mono, until `signal` aborts. */
export async function sampleStreamSound(
  stream: MediaStream,
  stepMs: number,
  signal: AbortSignal,
  onStep: (step: SoundStep) => void,
): Promise<void> {
  signal.throwIfAborted();
  const context = new AudioContext({ latencyHint: "playback" });
  signal.addEventListener("abort", () => void context.close());
  await context.audioWorklet.addModule(soundStepsUrl);
  const { sampleRate } = context;
  const steps = new AudioWorkletNode(context, "sound-steps", {
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: "explicit",
    processorOptions: { length: Math.round((stepMs * sampleRate) / 1000) },
  });
  const hear = ({ data }: MessageEvent<Float32Array>): void => onStep({ samples: data, sampleRate });
  steps.port.addEventListener("message", hear, { signal });
  steps.port.start();
  context.createMediaStreamSource(stream).connect(steps);
}
