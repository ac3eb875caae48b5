/** Keeps the screen on until the returned function is called. `onRefused` says whether the device declined. */
export function keepAwake(onRefused: (isRefused: boolean) => void): () => void {
  const stopped = new AbortController();
  let held: Promise<WakeLockSentinel | null> = Promise.resolve(null);

  async function request(before: WakeLockSentinel | null): Promise<WakeLockSentinel | null> {
    if (document.hidden || (before && !before.released)) return before;
    try {
      const sentinel = await navigator.wakeLock.request("screen");
      onRefused(false);
      return sentinel;
    } catch {
      onRefused(true);
      return null;
    }
  }
  const renew = (): void => {
    held = held.then(request);
  };

  // The browser drops the lock whenever the page is hidden, and Safari may grant it only after a tap.
  document.addEventListener("visibilitychange", renew, { signal: stopped.signal });
  document.addEventListener("click", renew, { signal: stopped.signal });
  renew();
  return () => {
    stopped.abort();
    void held.then((sentinel) => sentinel?.release());
  };
}
