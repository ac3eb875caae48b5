import { useSuspenseQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { proxy, type Remote } from "comlink";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { runInWorker } from "../../device/worker-task";
import { studyQuery } from "../../store/queries";
import { randomId } from "../../study/ids";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { useSession } from "../common/session";
import type { ReportWorker } from "./report.worker";
import styles from "./report.module.css";

interface Work<Result> {
  label: string;
  compute: (worker: Remote<ReportWorker>, onProgress: (share: number) => void) => Promise<Result>;
}

interface ReportTaskProps<Result> extends Work<Result> {
  /** It runs again when a record of these kinds changes. */
  kinds?: Parameters<typeof studyQuery>[2];
  /** It runs again when these change, as JSON. */
  choices?: unknown;
  children: (result: Result) => ReactNode;
}

/** Computes in a worker as it comes on screen, and keeps up. The last result stays, dimmed, until the next. */
export function ReportTask<Result>({
  kinds = [],
  choices,
  children,
  ...work
}: ReportTaskProps<Result>): ReactNode {
  const { study, coder } = useSession();
  const edition = useSuspenseQuery(
    studyQuery(study.id, ["edition", work.label], kinds, async () => randomId()),
  );
  const inputs = JSON.stringify([coder.id, edition.data, choices]);
  const [done, setDone] = useState<{ inputs: string; result: Result } | null>(null);
  const isStale = done?.inputs !== inputs;
  return (
    <>
      {isStale && (
        <div className={clsx(styles.status, done && styles.floating)}>
          <Run
            key={inputs}
            {...work}
            onResult={(result) => setDone({ inputs, result })}
            onStopped={() => setDone(null)}
          />
        </div>
      )}
      {done && (
        <div className={clsx(styles.result, isStale && styles.stale)} aria-busy={isStale}>
          <Loading>{children(done.result)}</Loading>
        </div>
      )}
    </>
  );
}

function Run<Result>(
  props: Work<Result> & { onResult: (result: Result) => void; onStopped: () => void },
): ReactNode {
  const { label, compute, onResult, onStopped } = props;
  const [isCancelled, setCancelled] = useState(false);
  const task = useTask(async ({ signal, onProgress }) => {
    const worker = new Worker(new URL("./report.worker.ts", import.meta.url), { type: "module" });
    try {
      onResult(
        await runInWorker<ReportWorker, Result>(worker, (api) => compute(api, proxy(onProgress)), signal),
      );
    } catch (error) {
      if (!signal.aborted) onStopped();
      throw error;
    }
  });
  const start = useEffectEvent(() => task.start());
  useEffect(() => {
    if (isCancelled) return undefined;
    // Not at once: React's strict mode mounts twice, and a task that it has just aborted cannot start again yet.
    const timer = setTimeout(() => start());
    return () => clearTimeout(timer);
  }, [isCancelled]);

  const cancel = (): void => {
    task.cancel();
    setCancelled(true);
    onStopped();
  };
  if (!isCancelled) return <TaskStatus task={{ ...task, cancel }} label={label} />;
  return (
    <Row>
      <Button onPress={() => setCancelled(false)}>Start again</Button>
    </Row>
  );
}
