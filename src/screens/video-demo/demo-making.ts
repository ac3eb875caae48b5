import { proxy } from "comlink";
import { runInWorker } from "../../device/worker-task";
import { SCENE } from "../../media/drawn-character";
import type { DrawnClip, DrawnClipOptions } from "../../media/drawn-clip";
import { commit } from "../../store/commit";
import { readBodies, readRecord } from "../../store/reads";
import type { Change } from "../../study/record-kind";
import { type Clip, clipKind } from "../../study/records/clip";
import { forgetClipPlace } from "../../study/records/clip-place";
import { studyKind } from "../../study/records/study";
import { trialKind } from "../../study/records/trial";
import { fingerprintOf } from "../../study/video/fingerprint";
import { chosenFile } from "../../ui/dropped-files";
import type { TaskControls } from "../../ui/task";
import { readClipFile } from "../common/video/clip-files";
import { changingCopies, takeClips } from "../common/video/clip-intake";
import type { ChildrenWorker } from "./children.worker";
import { DEMO_AUTHORSHIP, DEMO_CLIPS, DEMO_STUDY, type DemoClip, demoRecords, demoSlot } from "./demo-study";
import type { DrawingWorker } from "./drawing.worker";

const STUDY = DEMO_STUDY.id;
const SHARE_FOR_DRAWING = 0.9;

/** Makes the demo once. A later visit only draws again the clips that this device has lost. */
export async function makeDemo(controls: TaskControls): Promise<void> {
  if (await readRecord(STUDY, studyKind)) return replaceLostClips(controls);
  // Left by a visit that was cut short.
  const strays = await readBodies(STUDY, clipKind);
  const worker = new Worker(new URL("./children.worker.ts", import.meta.url), { type: "module" });
  const [clips] = await Promise.all([
    // The children take longer than the clips, so theirs is the progress to show.
    addDrawnClips(DEMO_CLIPS, { ...controls, onProgress: () => {} }),
    runInWorker<ChildrenWorker, void>(
      worker,
      (api) => api.store(proxy(controls.onProgress)),
      controls.signal,
    ),
  ]);
  await replaceClips(strays, clips, demoRecords(clips));
}

/** An encoder never gives quite the same bytes twice, so the trials take the new clips and keep their labels. */
async function replaceLostClips(controls: TaskControls): Promise<void> {
  const trials = await readBodies(STUDY, trialKind);
  const lost = new Map<Clip, DrawnClipOptions>();
  for (const [index, options] of DEMO_CLIPS.entries()) {
    const { participant, name } = demoSlot(index);
    const fingerprint =
      trials.find((it) => it.participant === participant && it.name === name)?.footage?.clip ?? "";
    const clip = (await readRecord(STUDY, clipKind, fingerprint))?.body;
    const isDrawn = clip?.width === SCENE.width && clip.height === SCENE.height;
    if (isDrawn && !(await readClipFile(STUDY, fingerprint))) lost.set(clip, options);
  }
  if (lost.size === 0) return;
  const clips = await addDrawnClips([...lost.values()], controls);
  const successors = new Map(
    [...lost.keys()].map((old, index) => [old.fingerprint, clips[index]?.clip.fingerprint]),
  );
  const changes = trials.flatMap((trial) => {
    const clip = trial.footage && successors.get(trial.footage.clip);
    return trial.footage && clip ? trialKind.put({ ...trial, footage: { ...trial.footage, clip } }) : [];
  });
  await replaceClips([...lost.keys()], clips, changes);
}

async function addDrawnClips(
  options: readonly DrawnClipOptions[],
  { signal, onProgress }: TaskControls,
): Promise<DemoClip[]> {
  let done = 0;
  const count = (): void => onProgress((SHARE_FOR_DRAWING * ++done) / options.length);
  const drawn = await runInWorker<DrawingWorker, DrawnClip[]>(
    new Worker(new URL("./drawing.worker.ts", import.meta.url), { type: "module" }),
    (api) => Promise.all(options.map((each) => api.drawClip(each).finally(count))),
    signal,
  );
  const files = drawn.map(({ video }, index) =>
    chosenFile(new File([video], `simulated-${options[index]?.seed}.webm`)),
  );
  const { refused } = await takeClips(DEMO_AUTHORSHIP, files, "add", { signal, onProgress: () => {} });
  return Promise.all(
    drawn.map(async (each) => {
      const clip = await readRecord(STUDY, clipKind, await fingerprintOf(each.video));
      if (!clip) throw new Error(`This browser cannot use the demo's clips. ${refused[0]?.cause ?? ""}`);
      return { ...each, clip: clip.body };
    }),
  );
}

function replaceClips(
  old: readonly Clip[],
  fresh: readonly DemoClip[],
  changes: readonly Change[],
): Promise<void> {
  const gone = old.filter(({ fingerprint }) => !fresh.some(({ clip }) => clip.fingerprint === fingerprint));
  const removals = gone.flatMap((clip) => [clipKind.remove(clip), forgetClipPlace(clip.fingerprint)]);
  return changingCopies(STUDY, () => commit(DEMO_AUTHORSHIP, [...removals, ...changes]));
}
