// Runs in the page: clip-tools.ts exports it.
import { base64 } from "@scure/base";
import { range } from "d3-array";
import {
  AudioBufferSource,
  BufferTarget,
  CanvasSource,
  Output,
  VideoSampleSink,
  WebMOutputFormat,
} from "mediabunny";
import { VideoFile } from "../../src/media/video-file";

const FRAME_MS = 1000 / 30;
const SAMPLE_RATE = 48_000;

export interface Shot {
  /** Which of the clips it shows. */
  clip: number;
  fromMs: number;
  toMs: number;
  /** Its middle, in shares of the picture's width and height. */
  at?: [number, number];
  /** At 1 the clip just fits the picture. */
  scale?: number;
  degrees?: number;
  isMirrored?: boolean;
  brightness?: number;
}

export interface Film {
  width: number;
  height: number;
  shots: Shot[];
  hasSound?: boolean;
}

/** Puts clips side by side or one after another, as VP8 with a key frame every second. Files are base64. */
export async function film(clips: string[], { width, height, shots, hasSound }: Film) {
  const bytes = clips.map((clip) => base64.decode(clip).slice());
  const lengthMs = Math.max(...shots.map(({ toMs }) => toMs));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true })!;
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const pictures = new CanvasSource(canvas, {
    codec: "vp8",
    bitrate: 8 * width * height,
    keyFrameInterval: 1,
  });
  const sounds = new AudioBufferSource({ codec: "opus", bitrate: 64_000 });
  output.addVideoTrack(pictures);
  if (hasSound) output.addAudioTrack(sounds);
  await output.start();

  const times = range(0, lengthMs - 1, FRAME_MS);
  const isOn = ({ fromMs, toMs }: Shot, ms: number) => ms >= fromMs && ms < toMs;
  const reels = shots.map(async function* (shot) {
    const file = await VideoFile.open(new Blob([bytes[shot.clip]!]));
    const own = times.filter((ms) => isOn(shot, ms)).map((ms) => file.toFileSeconds(ms - shot.fromMs + 1));
    yield* new VideoSampleSink(file.video).samplesAtTimestamps(own);
  });
  for (const ms of times) {
    pen.reset();
    for (const [index, shot] of shots.entries()) {
      const frame = isOn(shot, ms) && (await reels[index]!.next()).value;
      if (!frame) continue;
      const { at = [0.5, 0.5], scale = 1, degrees = 0, isMirrored, brightness = 1 } = shot;
      const fit = scale * Math.min(width / frame.displayWidth, height / frame.displayHeight);
      pen.setTransform(1, 0, 0, 1, at[0] * width, at[1] * height);
      pen.rotate((degrees * Math.PI) / 180);
      pen.scale(isMirrored ? -fit : fit, fit);
      pen.globalAlpha = brightness;
      frame.draw(pen, -frame.displayWidth / 2, -frame.displayHeight / 2);
      frame.close();
    }
    await pictures.add(ms / 1000, FRAME_MS / 1000);
  }
  for (const reel of reels) await reel.return();

  if (hasSound) {
    const mixer = new OfflineAudioContext(1, (lengthMs * SAMPLE_RATE) / 1000, SAMPLE_RATE);
    for (const { clip, fromMs, toMs } of shots) {
      // A clip with no audio track does not decode, and stays silent.
      const buffer = await mixer.decodeAudioData(bytes[clip]!.slice().buffer).catch(() => null);
      const voice = new AudioBufferSourceNode(mixer, { buffer });
      voice.connect(mixer.destination);
      voice.start(fromMs / 1000, 0, (toMs - fromMs) / 1000);
    }
    await sounds.add(await mixer.startRendering());
  }
  await output.finalize();
  return base64.encode(new Uint8Array(output.target.buffer!));
}
