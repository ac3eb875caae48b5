import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useEffect, useState } from "react";
import { runInWorker } from "../../device/worker-task";
import { Page } from "../../ui/layout";
import { Progress } from "../../ui/progress";
import { AppBar } from "../common/app-bar";
import { DeadEnd } from "../common/dead-end";
import { pickCoder } from "../common/picked-coder";
import type { DemoWorker } from "./demo.worker";

/** Opens the simulated classroom study as its lead observer. */
export function ClassroomDemo(): ReactNode {
  const navigate = useNavigate();
  const [error, setError] = useState<Error | null>(null);
  useEffect(() => {
    const left = new AbortController();
    const worker = new Worker(new URL("./demo.worker.ts", import.meta.url), { type: "module" });
    runInWorker<DemoWorker, { studyId: string; coder: string }>(worker, (api) => api.prepare(), left.signal)
      .then(({ studyId, coder }) => {
        pickCoder(studyId, coder);
        return navigate({ to: "/study/$studyId/code", params: { studyId }, replace: true });
      })
      .catch((thrown: Error) => left.signal.aborted || setError(thrown));
    return () => left.abort();
  }, [navigate]);

  if (error) return <DeadEnd title="The demo could not be made">{error.message}</DeadEnd>;
  return (
    <>
      <AppBar />
      <Page>
        <h1>Classroom demo</h1>
        <Progress label="Simulating two classes and their observers" share={null} />
      </Page>
    </>
  );
}
