// Runs in the page: load it with `loadInPage`.
import { base64 } from "@scure/base";
import { AudioBufferSink, CanvasSink } from "mediabunny";
import { VideoFile } from "../../src/media/video-file";
import { readClipFile } from "../../src/screens/common/video/clip-files";
import { commit } from "../../src/store/commit";
import { readBodies } from "../../src/store/reads";
import { lookKind } from "../../src/study/records/look";
import { newParticipant, participantKind } from "../../src/study/records/participant";
import { recordingDraftKind } from "../../src/study/records/recording";
import { type Trial, trialKind } from "../../src/study/records/trial";
import { readNumber } from "./numbered-video";

const STUDY = "seeded";

export interface Onset {
  /** The frame last painted on a preview of the camera as the dots were drawn. */
  shown: number;
  /** The newest frame that the camera had sent by the time they were on the screen. */
  sent: number;
}

const onsets: { shown: number; atMs: number }[] = [];
const frames: { number: number; takenMs: number; cameMs: number }[] = [];

/** Reads the numbered camera through a stream of its own, and notes each time that dots appear. */
export async function watchOnsets() {
  const stream = await navigator.mediaDevices.getUserMedia({ video: true });
  const video = Object.assign(document.createElement("video"), { muted: true, srcObject: stream });
  await video.play();
  let painted = -1;
  const follow = () => {
    painted = readNumber(video);
    video.requestVideoFrameCallback(follow);
  };
  follow();
  const { MediaStreamTrackProcessor } = window as unknown as {
    MediaStreamTrackProcessor: new (init: object) => { readable: ReadableStream<VideoFrame> };
  };
  const write = (frame: VideoFrame) => {
    const number = readNumber(frame as unknown as HTMLCanvasElement);
    frames.push({ number, takenMs: frame.timestamp / 1000, cameMs: performance.now() });
    frame.close();
  };
  const track = stream.getVideoTracks()[0]!.clone();
  void new MediaStreamTrackProcessor({ track, maxBufferSize: 5 }).readable.pipeTo(
    new WritableStream({ write }),
  );

  let hadDots = false;
  new MutationObserver(() => {
    const hasDots = document.querySelector("button[aria-label*=left] circle") !== null;
    if (hasDots && !hadDots) {
      const shown = painted;
      requestAnimationFrame((atMs) => onsets.push({ shown, atMs }));
    }
    hadDots = hasDots;
  }).observe(document.body, { childList: true, subtree: true });
}

export function seenOnsets(): Onset[] {
  const offsetMs = Math.min(...frames.map(({ cameMs, takenMs }) => cameMs - takenMs));
  return onsets.map(({ shown, atMs }) => ({
    shown,
    sent: frames.find(({ takenMs }) => takenMs + offsetMs > atMs)!.number - 1,
  }));
}

/** In the order in which they were shown, run by run. */
export async function readTrials() {
  const place = ({ attributes, footage }: Trial) => Number(attributes.run) * 1e9 + (footage?.startMs ?? 1e8);
  return (await readBodies(STUDY, trialKind)).sort((a, b) => place(a) - place(b));
}

export function refuseConsent(code: string) {
  const refused = participantKind.put({ ...newParticipant(code), consent: "none", consentStated: true });
  return commit({ study: STUDY, author: null }, [refused]);
}

export function readLooks() {
  return readBodies(STUDY, lookKind);
}

/** The number in each trial's first frame. */
export async function firstFrames() {
  const numbers = [];
  for (const { footage } of await readTrials()) {
    // One that began just as the recording was cut off has no video.
    if (!footage) continue;
    const file = await VideoFile.open((await readClipFile(STUDY, footage.clip))!);
    const frame = await new CanvasSink(file.video).getCanvas(file.toFileSeconds(footage.startMs));
    numbers.push(readNumber(frame!.canvas as HTMLCanvasElement));
  }
  return numbers;
}

/** When each beep starts in a clip's sound. */
export async function beepsIn(clip: string) {
  const file = await VideoFile.open((await readClipFile(STUDY, clip))!);
  const beepsMs: number[] = [];
  let loudMs = -Infinity;
  for await (const { buffer, timestamp } of new AudioBufferSink(file.audio!).buffers()) {
    for (const [index, sample] of buffer.getChannelData(0).entries()) {
      if (Math.abs(sample) < 0.1) continue;
      const ms = file.toClipMs(timestamp + index / buffer.sampleRate);
      if (ms - loudMs > 100) beepsMs.push(ms);
      loudMs = ms;
    }
  }
  return beepsMs;
}

/** The paths of all that is in the browser's own file system. */
export async function storedFiles() {
  const paths = [];
  for await (const [name, folder] of (await navigator.storage.getDirectory()).entries()) {
    for await (const file of (folder as FileSystemDirectoryHandle).keys()) paths.push(`${name}/${file}`);
  }
  return paths;
}

/** Whether the recording under way has its video on disk up to the latest answer. */
export async function hasWrittenAnswers() {
  const [draft] = await readBodies(STUDY, recordingDraftKind);
  const ms = Math.max(0, ...draft!.spans.map(({ feedbackMs }) => feedbackMs ?? 0)) + 100;
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(`recordings-${STUDY}`);
  for await (const [name, handle] of folder.entries()) {
    if (name.includes(".")) continue;
    try {
      const bytes = await (await (handle as FileSystemFileHandle).getFile()).arrayBuffer();
      return (await (await VideoFile.open(new Blob([bytes]))).video.computeDuration()) * 1000 >= ms;
    } catch {
      // It has no whole piece yet, or it grew while it was being read.
    }
  }
  return false;
}

/** A track that is switched off goes on sending frames, all black. */
export function blackOut(isBlack: boolean) {
  const stream = document.querySelector<HTMLVideoElement>("body > video")!.srcObject as MediaStream;
  stream.getVideoTracks()[0]!.enabled = !isBlack;
}

/** Keeps a file of the recording under way open, as another program might, so that finishing it fails. */
export async function holdSpareFile() {
  const [draft] = await readBodies(STUDY, recordingDraftKind);
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(`recordings-${STUDY}`);
  return (await folder.getFileHandle(`${draft!.id}.room`)).createWritable();
}

/** Of a video in base64, in milliseconds. */
export async function lengthOf(video: string) {
  const file = await VideoFile.open(new Blob([base64.decode(video).slice()]));
  return (await file.video.computeDuration()) * 1000;
}
