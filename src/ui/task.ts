import { useEffect, useRef, useState } from "react";

export interface TaskControls {
  /** Aborted by Cancel, and when the screen closes. */
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (share: number) => void;
}

interface TaskState<Result> {
  isRunning: boolean;
  share: number | null;
  remainingMs: number | null;
  result: Result | null;
  error: Error | null;
}

export interface Task<Args extends unknown[], Result> extends TaskState<Result> {
  /** Does nothing while the task is running. */
  start: (...args: Args) => void;
  cancel: () => void;
}

const IDLE = { isRunning: false, share: null, remainingMs: null, result: null, error: null };
const ESTIMATE_AFTER_MS = 1500;

/** Work that the user starts, with its progress, result and error. `TaskStatus` draws it. */
export function useTask<Args extends unknown[], Result>(
  work: (controls: TaskControls, ...args: Args) => Promise<Result>,
): Task<Args, Result> {
  const [state, setState] = useState<TaskState<Result>>(IDLE);
  const running = useRef<AbortController | null>(null);
  const cancel = (): void => running.current?.abort();
  useEffect(() => () => running.current?.abort(), []);

  async function run(args: Args): Promise<void> {
    const controller = new AbortController();
    const startedMs = performance.now();
    const onProgress = (share: number): void => {
      if (running.current !== controller) return;
      setState({ ...IDLE, isRunning: true, share, remainingMs: estimateRemainingMs(startedMs, share) });
    };
    running.current = controller;
    setState({ ...IDLE, isRunning: true });
    try {
      setState({ ...IDLE, result: await work({ signal: controller.signal, onProgress }, ...args) });
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      setState({ ...IDLE, error: controller.signal.aborted ? null : error });
    } finally {
      running.current = null;
    }
  }

  return { ...state, cancel, start: (...args) => void (running.current ?? run(args)) };
}

/** Null until there is enough to go on. */
export function estimateRemainingMs(startedMs: number, share: number): number | null {
  const elapsedMs = performance.now() - startedMs;
  return share > 0 && elapsedMs > ESTIMATE_AFTER_MS ? (elapsedMs * (1 - share)) / share : null;
}
