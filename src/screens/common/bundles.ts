import { proxy, type Remote } from "comlink";
import { shareOrDownload } from "../../device/downloads";
import { runInWorker } from "../../device/worker-task";
import { commit } from "../../store/commit";
import type { MergeResult } from "../../store/merge";
import { backupKind } from "../../study/records/backup";
import type { Study } from "../../study/records/study";
import type { TaskControls } from "../../ui/task";
import type { BundleWorker } from "./bundle.worker";
import { exportName } from "./export-name";

/** Part of a study, such as a set-up or a work package. */
export interface Selection {
  /** Goes into the file's name. */
  name: string;
  /** Entities, or leading parts of them, from `kind.entity(...)`. Each goes with its whole history. */
  entities: readonly string[];
}

export async function exportBundle(
  study: Study,
  controls: TaskControls,
  selection: Selection,
): Promise<File> {
  const { bundle } = await inWorker((api) => api.pack(study.id, selection.entities), controls);
  return bundleFile(bundle, study, selection.name);
}

/** Hands a bundle of the whole study to the user. False where they closed the share sheet instead. */
export async function backUp(study: Study, coderName: string, controls: TaskControls): Promise<boolean> {
  const { bundle, revisions } = await inWorker((api) => api.pack(study.id), controls);
  if (!(await shareOrDownload(bundleFile(bundle, study, coderName)))) return false;
  // A device too full to note the backup has still made it.
  await commit({ study: study.id, author: null }, [backupKind.put({ atMs: Date.now(), revisions })]).catch(
    () => {},
  );
  return true;
}

/** Merges a bundle into this device, all or nothing. */
export async function importBundle(file: File, controls: TaskControls): Promise<MergeResult> {
  try {
    return await inWorker((api) => api.unpack(file, proxy(controls.onProgress)), controls);
  } catch (error) {
    throw new Error(`Nothing was imported from “${file.name}”. ${(error as Error).message}`, {
      cause: error,
    });
  }
}

function bundleFile(bundle: Blob, study: Study, name: string): File {
  // Not .zip, which Safari would unpack on download.
  return new File([bundle], exportName(study, name, "cuebook"), { type: "application/octet-stream" });
}

function inWorker<Result>(
  task: (api: Remote<BundleWorker>) => Promise<Result>,
  { signal }: TaskControls,
): Promise<Result> {
  return runInWorker(
    new Worker(new URL("./bundle.worker.ts", import.meta.url), { type: "module" }),
    task,
    signal,
  );
}
