import { runInWorker } from "../../device/worker-task";
import type { Authorship } from "../../store/commit";
import { forgetUnsaved } from "../../store/save-queue";
import type { ErasureWorker } from "./erasure.worker";

/** Erases a participant, after marking them as withdrawn if asked. Both read the whole study, and cannot be cancelled. */
export async function eraseParticipant(
  authorship: Authorship,
  participant: string,
  { withdraws = false } = {},
): Promise<void> {
  const worker = new Worker(new URL("./erasure.worker.ts", import.meta.url), { type: "module" });
  await runInWorker<ErasureWorker, void>(worker, async (api) => {
    if (withdraws) await api.withdraw(authorship, participant);
    // A worker has no localStorage. This goes first, as nobody is asked again once the erasure is recorded.
    forgetUnsaved(authorship.study, participant);
    await api.erase(authorship, participant);
  });
}
