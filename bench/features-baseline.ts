// Runs in the page. The usual way with MediaPipe: seek a video element, then give the frame to all three models.
import type { FaceMesh } from "@mediapipe/face_mesh";
import { base64 } from "@scure/base";

/** The models and options are Cuebook's, except that it asks for only one face, which is cheaper. */
const SOLUTIONS = [
  {
    id: "face",
    script: "face_mesh.js",
    name: "FaceMesh",
    options: { maxNumFaces: 1, refineLandmarks: true },
  },
  { id: "hands", script: "hands.js", name: "Hands", options: { maxNumHands: 2, modelComplexity: 1 } },
  { id: "pose", script: "pose.js", name: "Pose", options: { modelComplexity: 0, smoothLandmarks: false } },
];

export async function seekAndTrack(
  bytes: string,
  clipSeconds: number,
  folders: string[],
): Promise<{ seconds: number; framesWithFace: number }> {
  const next = (target: EventTarget, type: string): Promise<unknown> =>
    new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  let framesWithFace = 0;
  const solutions: FaceMesh[] = [];
  for (const { id, script, name, options } of SOLUTIONS) {
    const folder = folders.find((each) => each.includes(`/runtimes/${id}-`))!;
    const tag = Object.assign(document.createElement("script"), { src: folder + script });
    await next(document.body.appendChild(tag), "load");
    const Solution = Reflect.get(window, name) as typeof FaceMesh;
    const solution = new Solution({ locateFile: (file) => folder + file });
    const onCpu = { ...options, useCpuInference: true };
    solution.setOptions(onCpu);
    solution.onResults((results) => void (framesWithFace += results.multiFaceLandmarks?.length ?? 0));
    await solution.initialize();
    solutions.push(solution);
  }
  const video = document.createElement("video");
  video.src = URL.createObjectURL(new Blob([base64.decode(bytes).slice()], { type: "video/webm" }));
  await next(video, "loadeddata");

  const startMs = performance.now();
  for (let step = 0; step < clipSeconds * 10; step++) {
    video.currentTime = step / 10 + 0.001;
    await next(video, "seeked");
    for (const solution of solutions) await solution.send({ image: video });
  }
  return { seconds: (performance.now() - startMs) / 1000, framesWithFace };
}
