import { type Remote, transfer } from "comlink";
import { LiveState } from "../../../device/live-state";
import { runtimeUrls } from "../../../device/runtimes";
import { runInWorker } from "../../../device/worker-task";
import type { ExtractionApi } from "../../../features/extraction.worker";
import { extractionWorker } from "../../../features/extractor";
import type { Observation } from "../../../features/live-measurer";
import type { Reading } from "../../../features/live-window";
import { STEP_MS } from "../../../features/sequence";
import { SoundBuffer } from "../../../features/sound-buffer";
import type { Prediction } from "../../../learn/examples";
import { capturePictures, captureSound, type PictureCapture } from "../../../media/camera-capture";
import { SAMPLE_RATE } from "../../../media/sound-track";
import type { PortableModel } from "../../../study/records/model";
import { reads, windowSteps } from "./live-fit";
import type { PredictionApi } from "./prediction.worker";

export type LiveStatus =
  | Exclude<Reading, { kind: "window" }>
  | { kind: "loading" }
  /** No new picture has been measured for a while. */
  | { kind: "stalled" }
  | { kind: "failed"; error: Error }
  /** `capturedMs` is when the window's newest frame was taken, by `performance.now()`. */
  | { kind: "predicted"; prediction: Prediction; capturedMs: number; framesPerSecond: number };

export interface Moment {
  timeMs: number;
  /** Null where there was none to give. */
  prediction: Prediction | null;
}

export interface LiveRunState {
  status: LiveStatus;
  face: Observation["face"];
  /** The last `TRACE_MS`, oldest first. */
  moments: Moment[];
}

export const TRACE_MS = 30_000;
const UPDATE_MS = 200;
const STALLED_MS = 1500;
/**
 * Every other frame takes much longer, so a device that keeps up has one wait while another is measured. Where a frame
 * takes longer than this, one that waited would only be stale.
 */
const KEEPING_UP_MS = 1.5 * STEP_MS;

const LOADING: LiveRunState = { status: { kind: "loading" }, face: null, moments: [] };

/** Runs a model over a camera's stream. It holds only the window and the trace, and stores nothing. */
export class LiveRun extends LiveState<LiveRunState> {
  readonly #model: PortableModel;
  #measurer: Remote<ExtractionApi> | null = null;
  /** Calls to the measurer, one at a time. */
  #turn: Promise<unknown> = Promise.resolve();
  /** The newest that is not on show yet. */
  #observation: Observation | null = null;

  constructor(model: PortableModel) {
    super(LOADING);
    this.#model = model;
  }

  /** Until `signal` aborts, which ends its workers. */
  start(stream: MediaStream, signal: AbortSignal): void {
    const failed = new AbortController();
    const ended = AbortSignal.any([signal, failed.signal]);
    const fail = (error: Error): void => {
      if (ended.aborted) return;
      failed.abort();
      this.update({ status: { kind: "failed", error }, face: null });
    };
    const predictor = new Worker(new URL("./prediction.worker.ts", import.meta.url), { type: "module" });
    this.#turn = Promise.resolve();
    this.#observation = null;
    signal.addEventListener("abort", () => this.update(LOADING));
    runInWorker<ExtractionApi, void>(
      extractionWorker(),
      (api) => this.#measure(api, stream, ended),
      ended,
    ).catch(fail);
    runInWorker<PredictionApi, void>(predictor, (api) => this.#predict(api, ended), ended).catch(fail);
  }

  calibrate(): void {
    this.#turn = this.#turn.then(() => this.#measurer?.calibrate());
  }

  /** It settles only by failing. */
  async #measure(measurer: Remote<ExtractionApi>, stream: MediaStream, signal: AbortSignal): Promise<void> {
    const steps = windowSteps(this.#model);
    await measurer.load(runtimeUrls());
    await measurer.watch(steps);
    this.#measurer = measurer;

    const sound = new SoundBuffer(SAMPLE_RATE, steps);
    if (reads(this.#model, "audio")) await captureSound(stream, signal, (samples) => sound.add(samples));

    const { promise: failure, reject } = Promise.withResolvers<void>();
    let camera: PictureCapture | null = null;
    let lastStep = -1;
    let inHand = 0;
    // A running mean.
    let tookMs = 0;
    camera = await capturePictures(stream, signal, (capturedMs) => {
      const step = Math.floor(capturedMs / STEP_MS);
      if (!camera || step <= lastStep || inHand >= (tookMs < KEEPING_UP_MS ? 2 : 1)) return;
      lastStep = step;
      inHand++;
      const capture = { picture: camera.take(), step, sounds: sound.take() };
      this.#turn = this.#turn.then(async () => {
        const startedMs = performance.now();
        this.#observation = await measurer.observe(transfer(capture, [capture.picture]));
        tookMs = (3 * tookMs + performance.now() - startedMs) / 4;
        inHand--;
      });
      this.#turn.catch(reject);
    });
    await failure;
  }

  async #predict(predictor: Remote<PredictionApi>, signal: AbortSignal): Promise<void> {
    await predictor.load(this.#model, runtimeUrls().tfjs);
    let shownMs = Infinity;
    while (!signal.aborted) {
      const pause = new Promise((resume) => setTimeout(resume, UPDATE_MS));
      const observation = this.#observation;
      this.#observation = null;
      if (observation) {
        this.#show(await judge(predictor, observation.reading), observation.face);
        shownMs = performance.now();
      } else if (performance.now() - shownMs > STALLED_MS && this.state.status.kind !== "uncalibrated") {
        this.#show({ kind: "stalled" }, null);
      }
      await pause;
    }
  }

  #show(status: LiveStatus, face: Observation["face"]): void {
    const timeMs = performance.now();
    const kept = this.state.moments.filter((moment) => moment.timeMs > timeMs - TRACE_MS);
    const prediction = status.kind === "predicted" ? status.prediction : null;
    this.update({ status, face, moments: [...kept, { timeMs, prediction }] });
  }
}

async function judge(predictor: Remote<PredictionApi>, reading: Reading): Promise<LiveStatus> {
  if (reading.kind !== "window") return reading;
  const { sequences, endStep, framesPerSecond } = reading;
  const prediction = await predictor.predict(sequences);
  return { kind: "predicted", prediction, capturedMs: endStep * STEP_MS, framesPerSecond };
}
