// Runs in the page: the tests of live prediction load it.
import { base64 } from "@scure/base";
import { transfer, wrap } from "comlink";
import { range } from "d3-array";
import type { Runtimes } from "../../src/device/runtimes";
import { relativeToBaseline } from "../../src/features/baseline";
import type { ExtractionApi } from "../../src/features/extraction.worker";
import { LONGEST_SIDE } from "../../src/features/frame-measurers";
import { AUDIO_MEASURES, RELATIVE_MEASURES, VIDEO_MEASURES } from "../../src/features/measure-names";
import {
  CALIBRATION_STEPS,
  emptySequence,
  setStep,
  STEP_MS,
  stepsBetween,
} from "../../src/features/sequence";
import { OWN_VERSION } from "../../src/features/version";
import { train } from "../../src/learn/architectures";
import { startBackend } from "../../src/learn/backend";
import { PRESETS } from "../../src/learn/recipes";
import { sampleFrames, sampleSound, type SoundStep } from "../../src/media/sampling";
import { VideoFile } from "../../src/media/video-file";
import { storedPredictor } from "../../src/screens/models/stored-model";
import { readBodies } from "../../src/store/reads";
import { featuresKind, type Sequences } from "../../src/study/records/features";

/** An ensemble of two cues, trained on made-up trials of 2 s in which a hand on the face alone means the highest level. */
export async function handModel(wasmFolder: string) {
  await startBackend("wasm", wasmFolder);
  const training = range(48).map((trial) => {
    const hand = trial % 2;
    const video = emptySequence(VIDEO_MEASURES, 20);
    const audio = emptySequence(AUDIO_MEASURES, 20);
    for (const step of range(20)) {
      setStep(
        video,
        step,
        VIDEO_MEASURES.map((name) => (name === "handContact" ? hand : 0)),
      );
      setStep(
        audio,
        step,
        AUDIO_MEASURES.map(() => 0),
      );
    }
    return { participant: "P1", sequences: { video, audio }, cues: [hand, 0], level: 2 * hand };
  });
  const { size, recipe } = PRESETS.recommended;
  const choices = { size, steps: 4, recipe, levels: 3, cues: [0, 1], balance: "loss", seed: 1 } as const;
  const journal = { read: async () => null, write: async () => {} };
  const { predictor } = await train("ensemble", { training, validation: [] }, choices, journal);
  return storedPredictor(predictor!, new Map(["video", "audio"].map((name) => [name, OWN_VERSION])));
}

/**
 * Plays the seeded study's one trial to the app's own worker as a camera would, with no frame dropped, calibrating from
 * its start. Gives the window over the whole trial, and the trial's extracted features against the same resting frames.
 */
export async function liveAndExtracted(clip: string, workerUrl: string, runtimes: Runtimes) {
  const { footage, sequences } = (await readBodies("seeded", featuresKind))[0]!;
  const video = sequences.video!;
  const resting = stepsBetween(video, 0, CALIBRATION_STEPS * STEP_MS);
  const extracted: Sequences = {
    ...sequences,
    video: relativeToBaseline([video], RELATIVE_MEASURES, [resting])[0]!,
  };

  const file = await VideoFile.open(new Blob([base64.decode(clip).slice()]));
  const steps = { ...footage, stepMs: STEP_MS };
  const sounds: SoundStep[] = [];
  for await (const sound of sampleSound(file, file.audio!, steps)) sounds.push(sound);
  const worker = new Worker(workerUrl, { type: "module" });
  const measurer = wrap<ExtractionApi>(worker);
  await measurer.load(runtimes);
  await measurer.watch(video.present.length);
  await measurer.calibrate();
  let step = 0;
  let live: Sequences = {};
  for await (const frame of sampleFrames(file, { ...steps, endMs: steps.endMs + STEP_MS }, LONGEST_SIDE)) {
    const picture = await createImageBitmap(frame!);
    const capture = { picture, step, sounds: step > 0 ? [sounds[step - 1]!] : [] };
    const { reading } = await measurer.observe(transfer(capture, [picture]));
    if (reading.kind === "window") live = reading.sequences;
    step++;
  }
  worker.terminate();
  return { live, extracted };
}
