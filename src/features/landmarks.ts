import type { FaceMesh, NormalizedLandmark } from "@mediapipe/face_mesh";
import type { Hands } from "@mediapipe/hands";
import type { Runtimes } from "../device/runtimes";
import { faceSearch, type View, WHOLE_FRAME } from "./face-search";

// The only file that knows MediaPipe. It takes over its worker's global scope, so it never runs in the page.

/** In pixels: right, down, and away from the camera. */
export type Point = readonly [x: number, y: number, z: number];

export interface Landmarks {
  /** The 478 points of the face mesh, irises included. */
  face: Point[];
  /** 21 points a hand. */
  hands: Point[][];
}

export interface Tracker {
  /** Null where there is no face. Each frame is searched starting from what the one before held. */
  track: (frame: OffscreenCanvas) => Promise<Landmarks | null>;
  /** Call between clips. */
  forget: () => Promise<void>;
}

type Solution<Class> = new (config: { locateFile: (name: string) => string }) => Class;

// The same arithmetic on every device, so that features do not depend on whose graphics card made them.
const ON_CPU = { useCpuInference: true };

export async function loadTracker(runtimes: Runtimes): Promise<Tracker> {
  if (!new OffscreenCanvas(1, 1).getContext("webgl2")) {
    throw new Error(
      "Finding faces needs WebGL, which is off in this browser. Turn on graphics acceleration.",
    );
  }
  const loading = new AbortController();
  const scriptFailed = imitatePage(loading.signal);
  const start = (solution: FaceMesh | Hands): Promise<void> =>
    Promise.race([solution.initialize(), scriptFailed]).catch((cause: unknown) => {
      throw notLoadedError(cause);
    });
  const scope = globalThis as unknown as { FaceMesh: Solution<FaceMesh>; Hands: Solution<Hands> };
  let face: NormalizedLandmark[] | undefined;
  let hands: NormalizedLandmark[][] = [];

  // One after the other, because both load through the same global names.
  await runScript(`${runtimes.face}face_mesh.js`);
  const faceMesh = new scope.FaceMesh({ locateFile: (name) => runtimes.face + name });
  faceMesh.setOptions({ maxNumFaces: 1, refineLandmarks: true, ...ON_CPU });
  faceMesh.onResults((results) => {
    face = results.multiFaceLandmarks[0];
    (results.image as ImageBitmap).close();
  });
  await start(faceMesh);

  await runScript(`${runtimes.hands}hands.js`);
  const handFinder = new scope.Hands({ locateFile: (name) => runtimes.hands + name });
  handFinder.setOptions({ maxNumHands: 2, modelComplexity: 1, ...ON_CPU });
  handFinder.onResults((results) => {
    hands = results.multiHandLandmarks;
    (results.image as ImageBitmap).close();
  });
  await start(handFinder);
  loading.abort();

  const asInput = (frame: OffscreenCanvas): { image: HTMLCanvasElement } => ({
    image: frame as unknown as HTMLCanvasElement,
  });
  const blank = new OffscreenCanvas(64, 64);
  blank.getContext("2d", { willReadFrequently: true })?.fillRect(0, 0, 64, 64);

  const closeUp = new OffscreenCanvas(1, 1);
  let search = faceSearch<Point[]>();

  async function findFace(frame: OffscreenCanvas, view: View): Promise<Point[] | null> {
    await faceMesh.send(asInput(view === WHOLE_FRAME ? frame : crop(frame, view, closeUp)));
    if (!face) return null;
    const isCut = view !== WHOLE_FRAME && face.some(({ x, y }) => Math.min(x, y) < 0 || Math.max(x, y) > 1);
    if (!isCut) return inPixels(face, frame, view);
    await faceMesh.send(asInput(blank));
    return null;
  }

  return {
    async track(frame) {
      const points = await search((view) => findFace(frame, view));
      if (!points) return null;
      await handFinder.send(asInput(frame));
      return { face: points, hands: hands.map((hand) => inPixels(hand, frame, WHOLE_FRAME)) };
    },
    // MediaPipe's own reset() leaks its textures. A black frame makes both trackers lose what they follow.
    async forget() {
      search = faceSearch();
      await faceMesh.send(asInput(blank));
      await handFinder.send(asInput(blank));
    },
  };
}

function crop(frame: OffscreenCanvas, { left, top, size }: View, target: OffscreenCanvas): OffscreenCanvas {
  target.width = frame.width * size;
  target.height = frame.height * size;
  target
    .getContext("2d", { willReadFrequently: true })
    ?.drawImage(frame, -left * frame.width, -top * frame.height);
  return target;
}

function inPixels(
  landmarks: NormalizedLandmark[],
  { width, height }: OffscreenCanvas,
  { left, top, size }: View,
): Point[] {
  return landmarks.map(({ x, y, z }) => [
    (left + x * size) * width,
    (top + y * size) * height,
    z * size * width,
  ]);
}

/**
 * MediaPipe's code for workers is broken, so this gives its code for pages the little that it uses. It ignores a
 * file that fails to load, so the result rejects when one does, until `signal` ends the loading.
 */
function imitatePage(signal: AbortSignal): Promise<never> {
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
      tag === "canvas" ? new OffscreenCanvas(1, 1) : new Script();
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
async function runScript(url: string): Promise<void> {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw notLoadedError();
  // oxlint-disable-next-line no-eval -- our own origin's copy of a classic script, which needs the global scope
  globalThis.eval(await response.text());
}

function notLoadedError(cause?: unknown): Error {
  return new Error(
    "The face and hand models did not load. Connect to where Cuebook is served, and try again.",
    { cause },
  );
}
