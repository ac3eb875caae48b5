import { proxy } from "comlink";
import { listCopies, removeCopy } from "../../../device/file-copies";
import { holdForVisit } from "../../../device/visit-files";
import { runInWorker } from "../../../device/worker-task";
import type { Authorship } from "../../../store/commit";
import { refreshed } from "../../../store/query-client";
import { readBodies } from "../../../store/reads";
import { clipPlaceKind } from "../../../study/records/clip-place";
import type { PickedFile } from "../../../ui/dropped-files";
import type { TaskControls } from "../../../ui/task";
import type { ClipIntakeWorker, IntakeReport } from "./clip-intake.worker";

/** Adds videos to a study, or only finds those that it has. Cancel keeps the ones that are done. */
export function takeClips(
  authorship: Authorship,
  files: PickedFile[],
  purpose: "add" | "relink",
  { signal, onProgress }: TaskControls,
): Promise<IntakeReport> {
  return changingCopies(authorship.study, () =>
    runInWorker<ClipIntakeWorker, IntakeReport>(
      new Worker(new URL("./clip-intake.worker.ts", import.meta.url), { type: "module" }),
      (api) => api.take(authorship, files, purpose, proxy(holdForVisit), proxy(onProgress)),
      signal,
    ),
  );
}

/**
 * Does the work, then deletes every copy that no record points to: those of removed clips, and any that Cancel or a
 * crash cut short. The lock keeps this from deleting what another tab is still copying.
 */
export async function changingCopies<Result>(study: string, work: () => Promise<Result>): Promise<Result> {
  return await navigator.locks.request(`clips-${study}`, async () => {
    try {
      return await work();
    } finally {
      const places = await readBodies(study, clipPlaceKind);
      const kept = new Set(places.filter(({ place }) => place.kind === "copy").map((it) => it.fingerprint));
      const stray = (await listCopies(study)).filter((name) => !kept.has(name));
      // One that a cancelled worker has not let go of yet is deleted next time.
      await Promise.allSettled(stray.map((name) => removeCopy(study, name)));
      await refreshed();
    }
  });
}
