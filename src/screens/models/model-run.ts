import { withExtractor } from "../../features/extractor";
import { EXTRACTOR_VERSION } from "../../features/version";
import type { Backend } from "../../learn/backend";
import type { Prediction } from "../../learn/cue-ensemble";
import { isMeasured } from "../../learn/inputs";
import { probeVideo } from "../../media/probe";
import { readRecord } from "../../store/reads";
import { fingerprintOf } from "../../study/fingerprint";
import { clipKind } from "../../study/records/clip";
import { type ExtractionSummary, footageBeforeFeedback, type Sequences } from "../../study/records/features";
import type { Model } from "../../study/records/model";
import { type MeasurableTrial, readMeasurableTrials } from "../common/feature-cache";
import { FeatureReader } from "../common/feature-reader";
import { extractMissing, type ExtractionRun } from "./extraction-run";
import { withLearner } from "./learner";

export type Subject =
  | { kind: "trial"; trial: string; participant: string }
  /** `participant` is the child in it, where that is one of the study's. */
  | { kind: "file"; file: File; feedbackMs: number | null; participant: string | null };

export interface ModelRun extends Prediction {
  backend: Backend;
  summary: ExtractionSummary;
  /** How many clips the resting face was taken from. */
  baselineClips: number;
  /** The model saw only this much, at the clip's end. Null where it saw it all. */
  cutToMs: number | null;
}

type Context = Omit<ExtractionRun, "onFailure"> & { backend: Backend };

const FILE_ID = "file";

/** It does not blind: show the result for a trial behind a LookGate. */
export async function runModel(model: Model, subject: Subject, context: Context): Promise<ModelRun> {
  if (model.extractor !== EXTRACTOR_VERSION) {
    throw new Error(
      `This model reads features of version ${model.extractor}, and this Cuebook extracts version ${EXTRACTOR_VERSION}. Train it again.`,
    );
  }
  const { sequences, ...measured } = await measure(subject, context);
  if (!model.modalities.some(({ name }) => isMeasured(sequences[name]))) {
    throw new Error("No face was found in it, and it has no sound that the model can use.");
  }
  const prediction = await withLearner(context.backend, context.signal, (learner) =>
    learner.predict(model, sequences),
  );
  const cut = model.modalities.find(({ name, steps, stepMs }) => {
    const sequence = sequences[name];
    return sequence && sequence.present.length * sequence.stepMs > steps * stepMs;
  });
  return { ...prediction, ...measured, cutToMs: cut ? cut.steps * cut.stepMs : null };
}

/** The baseline needs the child's other clips too, so whichever the cache lacks are extracted. */
async function measure(
  subject: Subject,
  context: Context,
): Promise<Pick<ModelRun, "summary" | "baselineClips"> & { sequences: Sequences }> {
  const { study } = context;
  const readTheirs = async (): Promise<MeasurableTrial[]> =>
    (await readMeasurableTrials(study)).filter(({ trial }) => trial.participant === subject.participant);
  const fromFile = subject.kind === "file" ? await extractFile(subject, context) : null;
  const failures = new Map<string, string>();
  await extractMissing(await readTheirs(), {
    ...context,
    onFailure: (trial, reason) => failures.set(trial, reason),
  });

  const theirs = await readTheirs();
  const reader = await FeatureReader.open(study);
  const own = await reader.read(subject.participant ?? "");
  const clips = new Map(own.map(({ trial, sequences }) => [trial.id, sequences]));
  if (fromFile)
    clips.set(FILE_ID, (await reader.readClip(fromFile.sequences, subject.participant)).sequences);
  const id = subject.kind === "trial" ? subject.trial : FILE_ID;
  const sequences = clips.get(id);
  const summary = (fromFile ?? theirs.find(({ trial }) => trial.id === id))?.summary;
  if (!sequences || !summary) throw new Error(`This trial could not be measured. ${failures.get(id) ?? ""}`);
  return {
    sequences,
    summary,
    baselineClips: [...clips.values()].filter(({ video }) => isMeasured(video)).length,
  };
}

async function extractFile(
  { file, feedbackMs }: Subject & { kind: "file" },
  { study, signal, onProgress }: Context,
): Promise<{ sequences: Sequences; summary: ExtractionSummary }> {
  const { durationMs } = await probeVideo(file).catch((error: Error) => {
    throw new Error(`${file.name} cannot be used. ${error.message}`);
  });
  const clip = await fingerprintOf(file);
  // Otherwise this would be a way round blinding.
  if (await readRecord(study, clipKind, clip)) {
    throw new Error(`${file.name} is one of this study's clips. Choose it as a trial instead.`);
  }
  const footage = footageBeforeFeedback({ clip, startMs: 0, endMs: durationMs }, feedbackMs);
  return withExtractor(signal, (extract) => extract(file, footage, onProgress));
}
