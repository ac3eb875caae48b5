/** Every tab that is coding holds it, shared. An update to the app waits until none does. */
export const CODING_LOCK = "cuebook-coding";

export type LockState = "held" | "elsewhere";

/**
 * Holds a lock that one tab can have at a time, until `signal` aborts. If another tab has it, this one waits in line,
 * or with `steal` takes it. A tab that is robbed goes back in line.
 */
export function holdAlone(
  name: string,
  { signal, steal }: { signal: AbortSignal; steal: boolean },
  onState: (state: LockState) => void,
): void {
  const request = (options: LockOptions): void => {
    navigator.locks
      .request(name, options, (lock) => {
        if (signal.aborted) return undefined;
        if (!lock) return wait();
        onState("held");
        return untilAborted(signal);
      })
      .catch(wait);
  };
  const wait = (): void => {
    if (signal.aborted) return;
    onState("elsewhere");
    request({ signal });
  };
  request(steal ? { steal } : { ifAvailable: true });
}

/** Holds a lock beside any other tabs, until `signal` aborts. */
export function holdShared(name: string, signal: AbortSignal): void {
  void navigator.locks.request(name, { mode: "shared" }, () => untilAborted(signal));
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
}
