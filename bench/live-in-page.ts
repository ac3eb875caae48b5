import { base64 } from "@scure/base";
import { numberedVideo, readNumber } from "../e2e/support/numbered-video";

export interface Update {
  paintedMs: number;
  /** From the capture of the window's newest frame. */
  delayMs: number;
  /** Where that frame is in the film. */
  filmMs: number;
  framesPerSecond: number;
  /** Of each level, then of each cue. */
  probabilities: number[];
}

const FRAME_MS = 1000 / 30;
/** Reading a frame's number takes time from what is being measured, and the camera drifts only slowly. */
const READ_EVERY_MS = 500;

export const updates: Update[] = [];
let filmAheadMs = NaN;

export async function numberedStrip(frames: number): Promise<string> {
  const video = await numberedVideo({ frames, frameMs: FRAME_MS, isSilent: true });
  return base64.encode(new Uint8Array(await video.arrayBuffer()));
}

export function filmMs(): number {
  return performance.now() + filmAheadMs;
}

/** Notes every prediction that is painted from now on. */
export function watch(): void {
  const video = document.querySelector<HTMLVideoElement>("video[aria-label=Camera]")!;
  setInterval(() => {
    video.requestVideoFrameCallback((_, { captureTime }) => {
      filmAheadMs = readNumber(video) * FRAME_MS - captureTime!;
    });
  }, READ_EVERY_MS);

  new MutationObserver(([change]) => {
    const headline = change!.target as HTMLElement;
    const card = headline.closest("section");
    if (!card) return;
    const capturedMs = Number(headline.dataset.capturedMs);
    const shown = {
      // A frame comes on average half a frame after the start of its step.
      filmMs: capturedMs + FRAME_MS / 2 + filmAheadMs,
      framesPerSecond: Number(/(\d+) of 10 frames/.exec(card.textContent)![1]),
      probabilities: [...card.querySelectorAll<HTMLElement>("td [style*=width]")].map(
        ({ style }) => parseFloat(style.width) / 100,
      ),
    };
    requestAnimationFrame(() =>
      setTimeout(() =>
        updates.push({ ...shown, paintedMs: performance.now(), delayMs: performance.now() - capturedMs }),
      ),
    );
  }).observe(document.body, { subtree: true, attributeFilter: ["data-captured-ms"] });
}
