/**
 * MediaPipe's code for workers is broken, so this gives its code for pages the little that it uses. It ignores a
 * file that fails to load, so the result rejects when one does, until `signal` ends the loading.
 */
export function imitatePage(signal: AbortSignal): Promise<never> {
  class Script extends EventTarget {
    readonly attributes = new Map<string, string>();
    setAttribute(name: string, value: string): void {
      this.attributes.set(name, value);
    }
  }
  return new Promise((_, reject) => {
    const appendChild = (script: Script): void => {
      runScript(script.attributes.get("src") ?? "").then(
        () => script.dispatchEvent(new Event("load")),
        reject,
      );
    };
    const createElement = (tag: string): EventTarget =>
      tag === "canvas" ? unresizableCanvas() : new Script();
    Object.assign(globalThis, {
      window: globalThis,
      document: { createElement, body: { appendChild } },
      HTMLCanvasElement: OffscreenCanvas,
      HTMLImageElement: class {},
      HTMLVideoElement: class {},
    });
    // Its model files are fetched with no error handler either.
    const fail = (event: Event): void => {
      event.preventDefault();
      reject(event);
    };
    for (const type of ["error", "unhandledrejection"]) addEventListener(type, fail, { signal });
  });
}

/** A module worker has no `importScripts`. */
export async function runScript(url: string): Promise<void> {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw notLoadedError();
  // oxlint-disable-next-line no-eval -- our own origin's copy of a classic script, which needs the global scope
  globalThis.eval(await response.text());
}

export function notLoadedError(cause?: unknown): Error {
  return new Error("The landmark models did not load. Connect to where Cuebook is served, and try again.", {
    cause,
  });
}

/** MediaPipe resizes its canvas for every picture and draws the picture back onto it, which nothing here looks at. */
function unresizableCanvas(): OffscreenCanvas {
  const fixed = { get: () => 1, set: () => {} };
  return Object.defineProperties(new OffscreenCanvas(1, 1), { width: fixed, height: fixed });
}
