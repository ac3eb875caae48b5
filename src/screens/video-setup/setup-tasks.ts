import { useSuspenseQuery } from "@tanstack/react-query";
import type { Remote } from "comlink";
import { runInWorker } from "../../device/worker-task";
import type { Authorship } from "../../store/commit";
import { studyQuery } from "../../store/queries";
import { useSession } from "../common/session";
import { changingCopies } from "../common/video/clip-intake";
import type { SetupWorker } from "./setup.worker";
import type { Placing } from "./trial-changes";

export function inSetupWorker<Result>(
  task: (api: Remote<SetupWorker>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return runInWorker(
    new Worker(new URL("./setup.worker.ts", import.meta.url), { type: "module" }),
    task,
    signal,
  );
}

/** A read of the whole study, made in a worker and kept up to date. */
export function useWorkerRead<Data>(
  name: string,
  kinds: Parameters<typeof studyQuery>[2],
  read: (api: Remote<SetupWorker>, study: string) => Promise<Data>,
): Data {
  const { id } = useSession().study;
  return useSuspenseQuery(studyQuery(id, [name], kinds, () => inSetupWorker((api) => read(api, id)))).data;
}

export function useAuthorship(): Authorship {
  const { study, coder } = useSession();
  return { study: study.id, author: coder.id };
}

/** All or nothing. Resolves once the screen has the result. */
export function place(authorship: Authorship, placing: Placing, signal?: AbortSignal): Promise<void> {
  return changingCopies(authorship.study, () =>
    inSetupWorker((api) => api.place(authorship, placing), signal),
  );
}
