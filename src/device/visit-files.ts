// Files that could be neither copied nor linked stay with the page that was given them. Workers and other tabs ask
// that page over a channel; a lock that it holds for life tells them whether it is still there to answer.

const held = new Map<string, File>();
let thisVisit: Promise<string> | undefined;

/** Keeps a file for as long as this page is open, and resolves with the id of its visit. */
export function holdForVisit(name: string, file: File): Promise<string> {
  held.set(name, file);
  thisVisit ??= new Promise((resolve) => {
    const visit = `visit-${crypto.randomUUID()}`;
    const channel = new BroadcastChannel(visit);
    channel.onmessage = ({ data }: MessageEvent<{ name: string }>) =>
      channel.postMessage({ name: data.name, file: held.get(data.name) ?? null });
    void navigator.locks.request(visit, () => new Promise(() => resolve(visit)));
  });
  return thisVisit;
}

export async function isVisitOpen(visit: string): Promise<boolean> {
  return (await navigator.locks.query()).held?.some(({ name }) => name === visit) ?? false;
}

export async function readFromVisit(visit: string, name: string): Promise<File | null> {
  const own = held.get(name);
  if (own) return own;
  const channel = new BroadcastChannel(visit);
  const answered = new AbortController();
  try {
    return await new Promise<File | null>((resolve) => {
      channel.onmessage = ({ data }: MessageEvent<{ name: string; file?: File | null }>) => {
        if (data.name === name && data.file !== undefined) resolve(data.file);
      };
      channel.postMessage({ name });
      // Granted only once that page has gone.
      const untilAnswered = { mode: "shared", signal: answered.signal } as const;
      navigator.locks.request(visit, untilAnswered, () => resolve(null)).catch(() => resolve(null));
    });
  } finally {
    answered.abort();
    channel.close();
  }
}
