import { clsx } from "clsx";
import { proxy, type Remote } from "comlink";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { runInWorker } from "../../device/worker-task";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import type { ReportWorker } from "./report.worker";
import styles from "./report.module.css";

interface Work<Result> {
  label: string;
  compute: (worker: Remote<ReportWorker>, onProgress: (share: number) => void) => Promise<Result>;
}

/** Computes in a worker, at once and whenever `inputs` changes. The last result stays, dimmed, until the next. */
export function ReportTask<Result>({
  inputs,
  children,
  ...work
}: Work<Result> & { inputs: string; children: (result: Result) => ReactNode }): ReactNode {
  const [done, setDone] = useState<{ inputs: string; result: Result } | null>(null);
  const isStale = done?.inputs !== inputs;
  return (
    <>
      {isStale && (
        <Run
          key={inputs}
          {...work}
          onResult={(result) => setDone({ inputs, result })}
          onStopped={() => setDone(null)}
        />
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
