import { type Remote, transfer } from "comlink";
import { onUnplugged } from "../../../device/camera";
import { LiveState } from "../../../device/live-state";
import { CODING_LOCK, holdShared, untilAborted } from "../../../device/locks";
import { holdingRecording } from "../../../device/recording-files";
import { keepAwake } from "../../../device/wake-lock";
import { capturePictures, type PictureCapture } from "../../../media/camera-capture";
import { captureSoundInSync } from "../../../media/microphone-capture";
import { PictureWatch } from "../../../media/picture-watch";
import { RecordingClock } from "../../../media/recording-clock";
import { randomId } from "../../../study/ids";
import type { RecordedSpan, RecordingDraft } from "../../../study/records/recording";
import { checkConsent, checkRoom, storeDraft } from "./recording-guards";
import type { AddedRecording } from "./recording-intake";
import { finishDraft, inRecordingWorker } from "./recording-tasks";
import type { RecordingWorker } from "./recording.worker";

const CHECK_EVERY_MS = 1000;
/** Counted in checks, not in time, so that a page that was itself held up does not blame the camera. */
const CHECKS_WITHOUT_A_FRAME = 10;
/** Beyond these, frames are dropped rather than piled up in memory. */
const MOST_WAITING_PICTURES = 30;
/** Under the limits of a clip, whatever the camera. */
const LONGEST_HOURS = 3;

export interface RecordingSubject {
  study: string;
  coder: string;
  participant: string;
}

export interface RecordingOutcome {
  /** Why it ended by itself, if it did. What was recorded until then is kept. */
  interruption: Error | null;
  /** Null where there was no video yet, or on a `failure`. */
  added: AddedRecording | null;
  /** Why it could not be added to the study. It stays on this device, for `RecordingRecovery` to try again. */
  failure: Error | null;
}

export interface RecorderState {
  /** It pauses by itself when the page is hidden: nobody is recorded without the sign that says so. */
  stage: "starting" | "recording" | "paused" | "finishing" | "finished";
  /** Of the finishing, from 0 to 1. */
  share: number | null;
  outcome: RecordingOutcome | null;
}

/**
 * Records a participant into the study. Video and trials are on disk within a second or two, so that
 * `RecordingRecovery` can finish what a crash cut short. Times are the page's, as from `performance.now()`.
 */
export class Recorder extends LiveState<RecorderState> {
  /** Never rejects. */
  readonly finished: Promise<RecordingOutcome>;
  /** Of the picture as it is recorded, so a frame that had to be dropped is a lost one. */
  readonly picture = new PictureWatch(() => this.#pictures!.sample());
  readonly #study: string;
  readonly #draft: RecordingDraft;
  readonly #clock = new RecordingClock();
  readonly #stopped = new AbortController();
  #interruption: Error | null = null;
  #waitingPictures = 0;
  #lastPictureMs = -Infinity;
  #checksWithoutAFrame = 0;
  #pictures: PictureCapture | null = null;

  /** Resolves once the first frame is in. Rejects, with the cause, for want of consent, room or a picture. */
  static async start(subject: RecordingSubject, stream: MediaStream, usualMs?: number): Promise<Recorder> {
    await checkConsent(subject.study, subject.participant);
    await checkRoom(usualMs);
    void navigator.storage.persist();
    const recorder = new Recorder(subject, stream);
    const hasStarted = await new Promise<boolean>((resolve) => {
      recorder.subscribe(() => resolve(recorder.state.stage === "recording"));
    });
    if (!hasStarted) throw (await recorder.finished).interruption;
    return recorder;
  }

  private constructor({ study, coder, participant }: RecordingSubject, stream: MediaStream) {
    super({ stage: "starting", share: null, outcome: null });
    this.#study = study;
    this.#draft = { id: randomId(), participant, coder, startedAtMs: Date.now(), spans: [], added: null };
    this.finished = holdingRecording(this.#draft.id, () => this.#run(stream));
  }

  /** Stores a trial. One with the same start replaces it, so a trial can be stored as it begins and as it goes on. */
  addTrial(trial: RecordedSpan): void {
    if (this.state.stage !== "recording" && this.state.stage !== "paused") return;
    const inClip = (pageMs: number): number => Math.round(this.#clock.toClipMs(pageMs));
    const span = {
      ...trial,
      startMs: inClip(trial.startMs),
      endMs: trial.endMs === null ? null : inClip(trial.endMs),
      feedbackMs: trial.feedbackMs === null ? null : inClip(trial.feedbackMs),
    };
    this.#draft.spans = [...this.#draft.spans.filter(({ startMs }) => startMs !== span.startMs), span];
    storeDraft(this.#study, this.#draft).catch(this.interrupt);
  }

  /** Nothing is recorded until `resume`, and the pause is not in the file. */
  pause(): void {
    if (this.state.stage !== "recording") return;
    this.#clock.pause(performance.now());
    this.update({ stage: "paused" });
  }

  resume(): void {
    if (this.state.stage !== "paused" || this.#stopped.signal.aborted) return;
    this.#clock.run(performance.now());
    this.update({ stage: "recording" });
  }

  /** Stops, and adds the clip and its trials to the study. */
  finish(): Promise<RecordingOutcome> {
    this.pause();
    this.#stopped.abort();
    return this.finished;
  }

  /** Finishes, and gives the reason. */
  readonly interrupt = (error: Error): void => {
    this.#interruption ??= error;
    void this.finish();
  };

  async #run(stream: MediaStream): Promise<RecordingOutcome> {
    const done = new AbortController();
    holdShared(CODING_LOCK, done.signal);
    const letSleep = keepAwake(() => {});
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal: done.signal });

    await inRecordingWorker((worker) => this.#record(worker, stream)).catch(this.interrupt);
    this.update({ stage: "finishing" });
    const outcome: RecordingOutcome = { interruption: this.#interruption, added: null, failure: null };
    try {
      const { id, spans } = this.#draft;
      outcome.added = await finishDraft(this.#study, id, spans, (share) => this.update({ share }));
    } catch (error) {
      outcome.failure = error as Error;
    }
    letSleep();
    done.abort();
    this.update({ stage: "finished", outcome });
    return outcome;
  }

  async #record(worker: Remote<RecordingWorker>, stream: MediaStream): Promise<void> {
    const { signal } = this.#stopped;
    // Before any file, so that withdrawal finds every one.
    await storeDraft(this.#study, this.#draft);
    const checks = setInterval(() => void this.#check().catch(this.interrupt), CHECK_EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(checks));
    document.addEventListener("visibilitychange", () => document.hidden && this.pause(), { signal });

    const capturing = Promise.all([
      capturePictures(stream, signal, (pageMs) => this.#addPicture(worker, pageMs)),
      captureSoundInSync(stream, signal, (samples, pageMs) => {
        if (!this.#clock.isRecorded(pageMs)) return;
        worker
          .addSound(transfer(samples, [samples.buffer]), this.#clock.toClipMs(pageMs))
          .catch(this.interrupt);
      }),
    ]);
    onUnplugged(stream, signal, this.interrupt);
    const captured = await Promise.race([capturing, untilAborted(signal)]);
    if (!captured) return;
    const [pictures, sampleRate] = captured;
    await worker.open(this.#study, this.#draft.id, {
      width: pictures.width,
      height: pictures.height,
      sampleRate,
    });
    this.#pictures = pictures;
    await untilAborted(signal);
    await worker.close();
  }

  #addPicture(worker: Remote<RecordingWorker>, pageMs: number): void {
    if (!this.#pictures) return;
    this.#checksWithoutAFrame = 0;
    if (this.state.stage === "starting") {
      this.#clock.run(pageMs);
      this.update({ stage: "recording" });
    }
    if (this.#waitingPictures >= MOST_WAITING_PICTURES) return;
    this.picture.addFrame(pageMs);
    const clipMs = this.#clock.toClipMs(pageMs);
    if (!this.#clock.isRecorded(pageMs) || clipMs < this.#lastPictureMs + 1) return;
    this.#lastPictureMs = clipMs;
    this.#waitingPictures++;
    const picture = this.#pictures.take();
    worker
      .addPicture(transfer(picture, [picture]), clipMs)
      .then(() => this.#waitingPictures--, this.interrupt);
  }

  async #check(): Promise<void> {
    if (!document.hidden && ++this.#checksWithoutAFrame > CHECKS_WITHOUT_A_FRAME)
      throw new Error("The camera or the microphone stopped responding.");
    if (this.#lastPictureMs > LONGEST_HOURS * 3_600_000)
      throw new Error(`A recording lasts at most ${LONGEST_HOURS} hours.`);
    await checkConsent(this.#study, this.#draft.participant);
    await checkRoom();
  }
}
