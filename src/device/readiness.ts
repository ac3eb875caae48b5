const CLOCK_KEY = "cuebook.clock-checked";
const CLOCK_CHECK_LASTS_MS = 24 * 3_600_000;

/** What this browser can promise for a lesson with no network. */
export interface DeviceReadiness {
  offline: "ready" | "saving" | "not-saved" | "insecure" | "unsupported";
  isPersistent: boolean;
  isClockChecked: boolean;
  /** In Safari on an iPad or iPhone, whose storage the installed app does not share. */
  isAppleTab: boolean;
}

export async function readDeviceReadiness(): Promise<DeviceReadiness> {
  // Negative where the clock has since been set back.
  const sinceClockCheckMs = Date.now() - Number(localStorage.getItem(CLOCK_KEY));
  return {
    offline: await offlineState(),
    isPersistent: isSecureContext && (await navigator.storage.persisted()),
    isClockChecked: sinceClockCheckMs >= 0 && sinceClockCheckMs < CLOCK_CHECK_LASTS_MS,
    isAppleTab: "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 1,
  };
}

export function confirmClock(): void {
  localStorage.setItem(CLOCK_KEY, String(Date.now()));
}

async function offlineState(): Promise<DeviceReadiness["offline"]> {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator)) return "unsupported";
  // A worker becomes active only once it has stored every file.
  const registration = await navigator.serviceWorker.getRegistration();
  const isOurs = registration?.scope === new URL(".", location.href).href;
  if (isOurs && registration.active) return "ready";
  return isOurs && registration.installing ? "saving" : "not-saved";
}
