import type { FaceMesh, NormalizedLandmark } from "@mediapipe/face_mesh";
import type { Hands } from "@mediapipe/hands";
import type { Pose } from "@mediapipe/pose";
import type { Runtimes } from "../device/runtimes";
import { withoutRedrawing } from "./graph-trimming";
import { fetchFile, imitatePage, notLoadedError, runScript } from "./page-imitation";
import { trackResults, type WasmModule } from "./result-memory";

// The only file that calls MediaPipe. It takes over its worker's global scope, so it never runs in the page.

/** In shares of the picture's width and height. */
export type Landmark = NormalizedLandmark;

export interface Finder {
  /** The points of each thing found. A picture is searched starting from what the one before held. */
  find: (picture: OffscreenCanvas) => Promise<Landmark[][]>;
  forget: () => Promise<void>;
}

/** 478 points a face, irises included; 21 a hand; 33 for one body. */
export type Finders = Record<"faces" | "hands" | "body", Finder>;

interface Solution<Options, Results> {
  setOptions: (options: Options) => void;
  onResults: (listener: (results: Results) => void) => void;
  initialize: () => Promise<void>;
  send: (input: { image: HTMLCanvasElement }, atMs?: number) => Promise<void>;
}

type Maker<Class> = new (config: { locateFile: (name: string) => string }) => Class;

const MOST_FACES = 3;
/** Pose smooths where it looks by the time between pictures. The real clock would tie results to the machine's speed. */
const PICTURE_GAP_MS = 200;

export async function loadFinders(runtimes: Runtimes): Promise<Finders> {
  if (!new OffscreenCanvas(1, 1).getContext("webgl2")) {
    throw new Error(
      "Finding faces needs WebGL, which is off in this browser. Turn on graphics acceleration.",
    );
  }
  const loading = new AbortController();
  const scriptFailed = imitatePage(loading.signal);
  const scope = globalThis as unknown as {
    FaceMesh: Maker<FaceMesh>;
    Hands: Maker<Hands>;
    Pose: Maker<Pose>;
    /** Of the solution that was initialised last. */
    createMediapipeSolutionsPackedAssets: WasmModule;
  };
  const blank = new OffscreenCanvas(16, 16);
  blank.getContext("2d", { willReadFrequently: true })?.fillRect(0, 0, 16, 16);

  async function load<Options, Results>(
    [folder, scriptName, graphName]: [string, string, string],
    maker: () => Maker<Solution<Options, Results>>,
    options: NoInfer<Options>,
    pick: (results: Results) => Landmark[][],
  ): Promise<Finder> {
    const { graph, script } = withoutRedrawing(
      new Uint8Array(await (await fetchFile(folder + graphName)).arrayBuffer()),
      await (await fetchFile(folder + scriptName)).text(),
    );
    runScript(script);
    const graphUrl = URL.createObjectURL(new Blob([graph]));
    const solution = new (maker())({ locateFile: (name) => (name === graphName ? graphUrl : folder + name) });
    let found: Landmark[][] = [];
    let clockMs = 0;
    // The same arithmetic on every device, so that features do not depend on whose graphics card made them.
    solution.setOptions({ ...options, useCpuInference: true });
    solution.onResults((results) => {
      found = pick(results);
    });
    await Promise.race([solution.initialize(), scriptFailed]).catch((cause: unknown) => {
      throw notLoadedError(cause);
    });
    const freeResults = trackResults(scope.createMediapipeSolutionsPackedAssets);
    const find: Finder["find"] = async (picture) => {
      await solution.send({ image: picture as unknown as HTMLCanvasElement }, (clockMs += PICTURE_GAP_MS));
      freeResults();
      return found;
    };
    // MediaPipe's own reset() leaks its textures. A black picture makes it lose what it follows.
    const forget = async (): Promise<void> => {
      if (found.length > 0) await find(blank);
    };
    return { find, forget };
  }

  // One after the other, because all load through the same global names.
  const faces = await load(
    [runtimes.face, "face_mesh.js", "face_mesh.binarypb"],
    () => scope.FaceMesh,
    { maxNumFaces: MOST_FACES, refineLandmarks: true },
    (results) => results.multiFaceLandmarks,
  );
  const hands = await load(
    [runtimes.hands, "hands.js", "hands.binarypb"],
    () => scope.Hands,
    { maxNumHands: 2, modelComplexity: 1 },
    (results) => results.multiHandLandmarks,
  );
  const body = await load(
    [runtimes.pose, "pose.js", "pose_web.binarypb"],
    () => scope.Pose,
    { modelComplexity: 0, smoothLandmarks: false },
    (results) => (results.poseLandmarks ? [results.poseLandmarks] : []),
  );
  loading.abort();
  return { faces, hands, body };
}
