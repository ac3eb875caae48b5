import { randomLcg } from "d3-random";
import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  canEncodeAudio,
  CanvasSource,
  Output,
  WebMOutputFormat,
} from "mediabunny";
import { derivedId } from "../study/ids";
import { appearance, drawCharacter, SCENE } from "./drawn-character";
import { type DrawnEvent, poseAt, writeScript } from "./drawn-script";
import { soundtrack, VOICE_RATE } from "./drawn-voice";

export interface DrawnClipOptions {
  /** Decides the looks and the voice. Give all of one simulated child's clips the same. */
  character: number;
  /** Decides the timing. Give each clip its own, so that no two files are the same. */
  seed: number;
  /** Ids of the uncertainty codebook's cues. All 13 can be shown. */
  cues: readonly string[];
  /** What the feedback says, or "none" for a clip with no audio track. Right by default. */
  sound?: "right" | "wrong" | "none";
}

export interface DrawnClip {
  /** WebM, 480 by 360 at 20 frames a second. About 2.5 s long, or 4 s with a delay. */
  video: Blob;
  durationMs: number;
  feedbackMs: number;
  events: DrawnEvent[];
}

const FRAME_MS = 50;

/** Encodes a simulated trial, in a page or a worker. It is silent in a browser that cannot encode sound. */
export async function drawClip({
  character,
  seed,
  cues,
  sound = "right",
}: DrawnClipOptions): Promise<DrawnClip> {
  const script = writeScript(cues, randomFor("timing", seed));
  const look = appearance(randomFor("looks", character));
  const canvas = new OffscreenCanvas(SCENE.width, SCENE.height);
  // Every frame is read back for the encoder, which is quicker from memory than from a GPU.
  const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw the simulated clips.");

  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const frames = new CanvasSource(canvas, { codec: "vp8", bitrate: 700_000, keyFrameInterval: 1 });
  output.addVideoTrack(frames, { frameRate: 1000 / FRAME_MS });
  const hasSound = sound !== "none" && (await canEncodeAudio("opus"));
  const audio = hasSound ? new AudioSampleSource({ codec: "opus", bitrate: 48_000 }) : null;
  if (audio) output.addAudioTrack(audio);
  await output.start();

  if (audio) {
    const data = soundtrack(script, 240 + 10 * (character % 7), sound === "right");
    const sample = new AudioSample({
      data,
      format: "f32",
      numberOfChannels: 1,
      sampleRate: VOICE_RATE,
      timestamp: 0,
    });
    await audio.add(sample);
    sample.close();
    audio.close();
  }
  for (let timeMs = 0; timeMs < script.durationMs; timeMs += FRAME_MS) {
    drawCharacter(pen, look, poseAt(script, timeMs));
    await frames.add(timeMs / 1000, FRAME_MS / 1000);
  }
  await output.finalize();

  const { durationMs, feedbackMs, events } = script;
  const video = new Blob([output.target.buffer ?? ""], { type: "video/webm" });
  return { video, durationMs, feedbackMs, events };
}

function randomFor(purpose: string, seed: number): () => number {
  return randomLcg(Number.parseInt(derivedId(purpose, seed).slice(0, 8), 16));
}
