export interface ClockReading {
  wallMs: number;
  /** The wall clock with its jumps taken out. Unlike `performance.now()`, it runs on through sleep and restarts. */
  monotonicMs: number;
  utcOffsetMinutes: number;
}

const STORAGE_KEY = "cuebook.clock-jumps-ms";
const SMALLEST_JUMP_MS = 500;
/** Readings of a page on screen that are this close together cannot have a sleep between them. */
const AWAKE_GAP_MS = 3000;

let last: { wallMs: number; uptimeMs: number; isVisible: boolean } | null = null;
let jumpsMs = 0;
let stored: string | null = null;

export function readClock(): ClockReading {
  const now = { wallMs: Date.now(), uptimeMs: performance.now(), isVisible: !document.hidden };
  const storedNow = localStorage.getItem(STORAGE_KEY);
  if (storedNow !== stored) {
    // An earlier page or another tab saw the jump, which must count only once.
    stored = storedNow;
    jumpsMs = Number(stored) || 0;
  } else if (last) {
    const elapsedMs = now.uptimeMs - last.uptimeMs;
    const jumpMs = Math.round(now.wallMs - last.wallMs - elapsedMs);
    // Sleep stops `performance.now()`, and so looks like a jump forward.
    const wasAwake = last.isVisible && now.isVisible && elapsedMs < AWAKE_GAP_MS;
    if (jumpMs < -SMALLEST_JUMP_MS || (wasAwake && jumpMs > SMALLEST_JUMP_MS)) addJump(jumpMs);
  }
  last = now;
  const utcOffsetMinutes = 0 - new Date(now.wallMs).getTimezoneOffset();
  return { wallMs: now.wallMs, monotonicMs: now.wallMs - jumpsMs, utcOffsetMinutes };
}

function addJump(jumpMs: number): void {
  jumpsMs += jumpMs;
  try {
    localStorage.setItem(STORAGE_KEY, String(jumpsMs));
    stored = String(jumpsMs);
  } catch {
    // Storage is full. This page still knows of the jump, and the tap that read the clock must go through.
  }
}
