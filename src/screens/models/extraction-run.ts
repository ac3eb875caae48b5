import { sum } from "d3-array";
import { withExtractor } from "../../features/extractor";
import type { Change } from "../../study/record-kind";
import { extractionKind, featuresKind } from "../../study/records/features";
import type { TaskControls } from "../../ui/task";
import { readClipFile } from "../common/clip-files";
import { type MeasurableTrial, staleFeatures } from "../common/feature-cache";

export interface ExtractionRun extends TaskControls {
  study: string;
  commit: (changes: Change[]) => Promise<void>;
  onFailure: (trial: string, reason: string) => void;
}

/** Extracts what the cache lacks. Each clip is stored as it finishes, so Cancel loses one at most. */
export async function extractMissing(trials: readonly MeasurableTrial[], run: ExtractionRun): Promise<void> {
  await run.commit(await staleFeatures(run.study));
  const missing = trials.filter(({ summary }) => !summary);
  if (missing.length === 0) return;
  const lengthMs = ({ source }: MeasurableTrial): number => source.footage.endMs - source.footage.startMs;
  const totalMs = Math.max(1, sum(missing, lengthMs));
  let doneMs = 0;
  await withExtractor(run.signal, async (extract) => {
    for (const each of missing) {
      run.signal.throwIfAborted();
      const { trial, source } = each;
      const onProgress = (share: number): void => run.onProgress((doneMs + share * lengthMs(each)) / totalMs);
      const file = await readClipFile(run.study, source.footage.clip);
      const result = file
        ? await extract(file, source.footage, onProgress).catch((error: Error) => error)
        : new Error("Its video is not on this device. Find it again under Set up.");
      if (result instanceof Error) run.onFailure(trial.id, result.message);
      else {
        const { sequences, summary } = result;
        await run.commit([
          featuresKind.put({ ...source, sequences }),
          extractionKind.put({ ...source, summary }),
        ]);
      }
      doneMs += lengthMs(each);
    }
  });
}
