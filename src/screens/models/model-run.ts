import { proxy } from "comlink";
import { withExtractor } from "../../features/extractor";
import { OWN_VERSION } from "../../features/version";
import type { Backend } from "../../learn/backend";
import { probeVideo } from "../../media/probe";
import { readRecord } from "../../store/reads";
import { clipKind } from "../../study/records/clip";
import { type ExtractionSummary, footageBeforeFeedback, type Sequences } from "../../study/records/features";
import type { Model } from "../../study/records/model";
import type { Trial } from "../../study/records/trial";
import { fingerprintOf } from "../../study/video/fingerprint";
import { readMeasurableTrials } from "../common/video/feature-cache";
import { extractMissing, type ExtractionRun } from "./features/extraction-run";
import { withLearner } from "./learner";
import type { Clip, ClipTrace, TrialPredictions } from "./predictions";

// Nothing here blinds: show the result for a trial behind a LookGate.

export type Subject =
  | { kind: "trial"; trial: string; participant: string }
  /** `participant` is the child in it, where that is one of the study's. */
  | { kind: "file"; file: File; feedbackMs: number | null; participant: string | null };

export interface ModelRun extends ClipTrace {
  backend: Backend;
  /** Null where the features were not extracted here. */
  summary: ExtractionSummary | null;
}

export type RunContext = Omit<ExtractionRun, "onFailure"> & { backend: Backend };

export async function runModel(model: Model, subject: Subject, context: RunContext): Promise<ModelRun> {
  const { study, backend, signal } = context;
  const file = subject.kind === "file" ? await extractFile(model, subject, context) : null;
  const failures = await extractFor(model, [subject.participant], context);
  const clip: Clip =
    subject.kind === "trial"
      ? subject
      : { kind: "extracted", sequences: file!.sequences, participant: subject.participant };
  const id = subject.kind === "trial" ? subject.trial : "";
  if (failures.has(id)) throw new Error(`This trial could not be measured. ${failures.get(id)}`);
  const measured = file ?? (await readMeasurableTrials(study)).find(({ trial }) => trial.id === id);
  return withLearner(backend, signal, async (learner) => ({
    ...(await learner.traceClip(study, model, clip)),
    backend: await learner.runningBackend(),
    summary: readsOwnFeatures(model) ? (measured?.summary ?? null) : null,
  }));
}

export async function runOnTrials(
  model: Model,
  trials: readonly Trial[],
  context: RunContext,
): Promise<TrialPredictions> {
  const { study, backend, signal, onProgress } = context;
  const children = trials.map(({ participant }) => participant);
  await extractFor(model, children, context);
  const wanted = trials.map(({ id, participant }) => ({ id, participant }));
  return withLearner(backend, signal, (learner) =>
    learner.predictTrials(study, model, wanted, proxy(onProgress)),
  );
}

function readsOwnFeatures({ modalities }: Model): boolean {
  return modalities.some(({ version }) => version === OWN_VERSION);
}

/** A baseline needs all of a child's clips, so whichever the cache lacks are extracted. Returns the failures by trial. */
async function extractFor(
  model: Model,
  children: readonly (string | null)[],
  context: RunContext,
): Promise<Map<string, string>> {
  const failures = new Map<string, string>();
  const wanted = new Set(readsOwnFeatures(model) ? children : []);
  const theirs = (await readMeasurableTrials(context.study)).filter(({ trial }) =>
    wanted.has(trial.participant),
  );
  await extractMissing(theirs, { ...context, onFailure: (trial, reason) => failures.set(trial, reason) });
  return failures;
}

async function extractFile(
  model: Model,
  { file, feedbackMs }: Subject & { kind: "file" },
  { study, signal, onProgress }: RunContext,
): Promise<{ sequences: Sequences; summary: ExtractionSummary }> {
  if (!readsOwnFeatures(model)) {
    throw new Error(
      `This model reads features of version ${model.modalities[0]?.version}, ` +
        `and those that Cuebook takes from a video are of version ${OWN_VERSION}.`,
    );
  }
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
