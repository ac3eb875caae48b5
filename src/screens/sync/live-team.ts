import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { runInWorker } from "../../device/worker-task";
import { studyQuery } from "../../store/queries";
import { randomId } from "../../study/ids";
import { useSession } from "../common/session";
import type { Team, TeamWorker } from "./team.worker";

const CHECK_MS = 500;

/** The team's figures, kept up to date. A count in progress is finished, or a busy team would never be shown. */
export function useLiveTeam(): { team: Team | null; error: Error | null } {
  const { study, coder } = useSession();
  const [result, setResult] = useState<ReturnType<typeof useLiveTeam>>({ team: null, error: null });
  const { data: revision } = useQuery(studyQuery(study.id, ["revision"], "all", async () => randomId()));
  const latest = useRef(revision);
  useEffect(() => {
    latest.current = revision;
  }, [revision]);

  useEffect(() => {
    const closed = new AbortController();
    const worker = new Worker(new URL("./team.worker.ts", import.meta.url), { type: "module" });
    runInWorker<TeamWorker, void>(
      worker,
      async (api) => {
        for (let counted: string | undefined; !closed.signal.aborted;) {
          if (counted === latest.current) {
            await new Promise((resolve) => setTimeout(resolve, counted ? CHECK_MS : 0));
            continue;
          }
          counted = latest.current;
          await api.read({ study, viewer: coder }).then(
            (team) => setResult({ team, error: null }),
            (error: Error) => setResult({ team: null, error }),
          );
        }
      },
      closed.signal,
    ).catch((error: Error) => closed.signal.aborted || setResult({ team: null, error }));
    return () => closed.abort();
  }, [study, coder]);
  return result;
}
