import { proxy, type Remote } from "comlink";
import { shareOrDownload } from "../../../device/downloads";
import { runInWorker } from "../../../device/worker-task";
import { commit } from "../../../store/commit";
import { readBodies, readRecord } from "../../../store/reads";
import { backupKind } from "../../../study/records/backup";
import { unsavedRecordingKind } from "../../../study/records/recording";
import type { Study } from "../../../study/records/study";
import type { TaskControls } from "../../../ui/task";
import type { Extras, Packing } from "./bundle-packing";
import type { BundleWorker } from "./bundle.worker";
import { exportName } from "./export-name";

/** Part of a study, such as a set-up or a work package. */
export interface Selection {
  /** Goes into the file's name. */
  name: string;
  /** Entities, or leading parts of them, from `kind.entity(...)`. Each goes with its whole history. */
  entities: readonly string[];
  extras?: Extras;
}

export async function exportBundle(
  study: Study,
  controls: TaskControls,
  { name, ...contents }: Selection,
): Promise<File> {
  const { bundle } = await inBundleWorker(
    (api) => api.pack(study.id, contents, proxy(controls.onProgress)),
    controls,
  );
  return bundleFile(bundle, study, name);
}

/** Writes a bundle of the whole study. Null where `deliver` says that it went nowhere, as a closed share sheet does. */
export async function backUp(
  study: Study,
  name: string,
  controls: TaskControls,
  { extras, deliver = shareOrDownload }: { extras?: Extras; deliver?: (file: File) => Promise<boolean> } = {},
): Promise<Packing | null> {
  const atMs = Date.now();
  const recordings = extras?.videos ? await readBodies(study.id, unsavedRecordingKind) : [];
  const packing = await inBundleWorker(
    (api) => api.pack(study.id, { extras }, proxy(controls.onProgress)),
    controls,
  );
  if (!(await deliver(bundleFile(packing.bundle, study, name)))) return null;
  const noted = async () => {
    const namesAtMs = extras?.names
      ? atMs
      : ((await readRecord(study.id, backupKind))?.body.namesAtMs ?? null);
    return [
      backupKind.put({ atMs, revisions: packing.revisions, namesAtMs }),
      ...recordings.map((recording) => unsavedRecordingKind.remove(recording)),
    ];
  };
  // A device too full to note the backup has still made it.
  await commit({ study: study.id, author: null }, noted).catch(() => {});
  return packing;
}

export function inBundleWorker<Result>(
  task: (api: Remote<BundleWorker>) => Promise<Result>,
  { signal }: Pick<TaskControls, "signal">,
): Promise<Result> {
  return runInWorker(
    new Worker(new URL("./bundle.worker.ts", import.meta.url), { type: "module" }),
    task,
    signal,
  );
}

function bundleFile(bundle: Blob, study: Study, name: string): File {
  // Not .zip, which Safari would unpack on download.
  return new File([bundle], exportName(study, name, "cuebook"), { type: "application/octet-stream" });
}
