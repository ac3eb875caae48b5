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
      fetchFile(script.attributes.get("src") ?? "")
        .then(async (file) => runScript(await file.text()))
        .then(() => script.dispatchEvent(new Event("load")), reject);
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

export async function fetchFile(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw notLoadedError();
  return response;
}

/** A module worker has no `importScripts`. */
export function runScript(script: string): void {
  // oxlint-disable-next-line no-eval -- our own origin's copy of a classic script, which needs the global scope
  globalThis.eval(script);
}

export function notLoadedError(cause?: unknown): Error {
  return new Error("The landmark models did not load. Connect to where Cuebook is served, and try again.", {
    cause,
  });
}

/** MediaPipe resizes its canvas for every picture, draws the picture back onto it and hands it out, which nothing here looks at. */
function unresizableCanvas(): OffscreenCanvas {
  const fixed = { get: () => 1, set: () => {} };
  return Object.defineProperties(new OffscreenCanvas(1, 1), {
    width: fixed,
    height: fixed,
    transferToImageBitmap: { value: () => null },
  });
}
