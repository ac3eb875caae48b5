import { LiveState } from "./live-state";
import { CODING_LOCK } from "./locks";

const LOOK_FOR_CODING_MS = 1000;

/**
 * `held`: a new version is downloaded, but some tab is coding. `ready`: it can be installed. `installed`: another tab
 * did that, so this page's own files are gone from the cache.
 */
export type UpdateStage = "none" | "held" | "ready" | "installed";

/** Keeps the app on the device through a service worker, and lets a new version in only while nobody is coding. */
class AppUpdates extends LiveState<{ stage: UpdateStage }> {
  #registration: ServiceWorkerRegistration | undefined;
  #wasAsked = false;

  async start(): Promise<void> {
    const workers = navigator.serviceWorker;
    let hadVersion = workers.controller !== null;
    workers.addEventListener("controllerchange", () => {
      if (this.#wasAsked) location.reload();
      else if (hadVersion) this.update({ stage: "installed" });
      hadVersion = true;
    });
    this.#registration = await workers.getRegistration();
    setInterval(() => void this.#look(), LOOK_FOR_CODING_MS);
    // An installed app can stay open for weeks without loading a page, which is when a browser checks by itself.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#registration?.update().catch(() => {});
    });
    this.#registration = await workers.register("./sw.js");
  }

  async install(): Promise<void> {
    await navigator.locks.request(CODING_LOCK, { ifAvailable: true }, (lock) => {
      if (!lock) return this.update({ stage: "held" });
      this.#wasAsked = true;
      return this.#registration?.waiting?.postMessage({ type: "SKIP_WAITING" });
    });
  }

  /** Asks rather than waits for the lock: a request in line would hold up every lesson that starts after it. */
  async #look(): Promise<void> {
    if (!this.#registration?.waiting || !this.#registration.active) return;
    const { held = [] } = await navigator.locks.query();
    const stage = held.some(({ name }) => name === CODING_LOCK) ? "held" : "ready";
    if (this.state.stage !== "installed" && this.state.stage !== stage) this.update({ stage });
  }
}

export const appUpdates: AppUpdates = new AppUpdates({ stage: "none" });

export function keepAppOffline(): void {
  // Where there is no service worker, or it fails, the readiness check says so.
  appUpdates.start().catch(() => {});
}
