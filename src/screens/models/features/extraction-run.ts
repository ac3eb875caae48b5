import { range, sum } from "d3-array";
import { untilAborted } from "../../../device/locks";
import { type Extract, extractionPoolSize, withExtractor } from "../../../features/extractor";
import { readRecord } from "../../../store/reads";
import type { Change } from "../../../study/record-kind";
import {
  drawingsKind,
  extractionKind,
  extractionNewsKind,
  featureKey,
  featuresKind,
  type FeatureSource,
} from "../../../study/records/features";
import { participantKind } from "../../../study/records/participant";
import type { TaskControls } from "../../../ui/task";
import { readClipFile } from "../../common/video/clip-files";
import { type MeasurableTrial, staleFeatures } from "../../common/video/feature-cache";

export interface ExtractionRun extends TaskControls {
  study: string;
  commit: (changes: Change[]) => Promise<void>;
  /** The reason is stored too, as the trial's `failure`. */
  onFailure?: (trial: string, reason: string) => void;
}

/** Lists read the whole study on each piece of news, and may take this share of the time to do so. */
const LISTING_SHARE = 0.1;

/** Extracts what the cache lacks, several clips at a time. Each is stored as it finishes, so stopping loses little. */
export async function extractMissing(trials: readonly MeasurableTrial[], run: ExtractionRun): Promise<void> {
  const startedMs = performance.now();
  const stale = await staleFeatures(run.study);
  const newsGapMs = (performance.now() - startedMs) / LISTING_SHARE;
  await run.commit(stale);
  const missing = trials.filter(({ summary }) => !summary);
  const lengthMs = ({ source }: MeasurableTrial): number => source.footage.endMs - source.footage.startMs;
  const totalMs = Math.max(1, sum(missing, lengthMs));
  let doneMs = 0;
  let hasNews = false;
  const waiting = missing.values();

  async function takeClips(extract: Extract, signal: AbortSignal): Promise<void> {
    for (const each of waiting) {
      let counted = 0;
      const advance = (share: number): void => {
        doneMs += (share - counted) * lengthMs(each);
        counted = share;
        run.onProgress(doneMs / totalMs);
      };
      await withClipLock(each.source, { ...run, signal }, () => extractOne(each, extract, run, advance));
      advance(1);
      hasNews = true;
    }
  }
  async function tellNews(): Promise<void> {
    hasNews = false;
    // A disk too full for this has refused a clip too, which is the error to show.
    await run.commit([extractionNewsKind.put({})]).catch(() => {});
  }

  const timer = setInterval(() => void (hasNews && tellNews()), newsGapMs);
  try {
    // One clip more than there are workers, so that none stands idle while a result is stored.
    await withExtractor(run.signal, (extract, ended) =>
      Promise.all(range(extractionPoolSize() + 1).map(() => takeClips(extract, ended))),
    );
  } finally {
    clearInterval(timer);
    if (missing.length > 0) await tellNews();
  }
}

/** The queue, training and other tabs may all want a clip. One extracts it, and the others find it in the cache. */
async function withClipLock(
  source: FeatureSource,
  run: ExtractionRun,
  work: () => Promise<void>,
): Promise<void> {
  const finished = new AbortController();
  const name = `cuebook-extraction/${run.study}/${featureKey(source).join("/")}`;
  try {
    await navigator.locks.request(name, { signal: run.signal }, () =>
      Promise.race([work(), untilAborted(AbortSignal.any([run.signal, finished.signal]))]),
    );
  } finally {
    finished.abort();
  }
}

async function extractOne(
  { trial, source }: MeasurableTrial,
  extract: Extract,
  run: ExtractionRun,
  onProgress: (share: number) => void,
): Promise<void> {
  if ((await readRecord(run.study, extractionKind, ...featureKey(source)))?.body.summary) return;
  const file = await readClipFile(run.study, source.footage.clip);
  const result = file
    ? await extract(file, { ...source.footage, face: source.face }, onProgress).catch((error: Error) => error)
    : new Error("Its video is not on this device. Find it again under Set up.");
  // A child may have been withdrawn while the queue ran, and nothing of theirs may then be stored.
  const participant = await readRecord(run.study, participantKind, source.participant);
  if (!participant || participant.body.consent === "none") return;
  if (result instanceof Error) {
    run.onFailure?.(trial.id, result.message);
    return run.commit([extractionKind.put({ ...source, summary: null, failure: result.message })]);
  }
  await run.commit([
    featuresKind.put({ ...source, sequences: result.sequences }),
    drawingsKind.put({ ...source, drawings: result.drawings }),
    extractionKind.put({ ...source, summary: result.summary }),
  ]);
}
