import { runInWorker } from "../../device/worker-task";
import type { DrawnClip } from "../../media/drawn-clip";
import { commit } from "../../store/commit";
import { readRecord, readRecords } from "../../store/reads";
import { fingerprintOf } from "../../study/fingerprint";
import { bodies } from "../../study/record-kind";
import { clipKind } from "../../study/records/clip";
import { studyKind } from "../../study/records/study";
import { chosenFile } from "../../ui/dropped-files";
import type { TaskControls } from "../../ui/task";
import { readClipFile } from "../common/clip-files";
import { takeClips } from "../common/clip-intake";
import { DEMO_CLIPS, DEMO_LEAD, DEMO_STUDY, demoRecords } from "./demo-study";
import type { DrawingWorker } from "./drawing.worker";

const SHARE_FOR_DRAWING = 0.9;

/** Makes the demo once. On a later visit it only draws the clips again if this device has lost them. */
export async function makeDemo({ signal, onProgress }: TaskControls): Promise<void> {
  const { id } = DEMO_STUDY;
  const authorship = { study: id, author: DEMO_LEAD.id };
  const exists = (await readRecord(id, studyKind)) !== null;
  const stored = bodies(await readRecords(id, clipKind));
  if (exists && (await Promise.all(stored.map((clip) => readClipFile(id, clip.fingerprint)))).every(Boolean))
    return;

  const drawn = await drawClips({ signal, onProgress: (share) => onProgress(share * SHARE_FOR_DRAWING) });
  const files = drawn.map(({ video }, index) => chosenFile(new File([video], `simulated-${index + 1}.webm`)));
  const { refused } = await takeClips(authorship, files, exists ? "relink" : "add", {
    signal,
    onProgress: () => {},
  });
  if (exists) return;
  const clips = await Promise.all(
    drawn.map(async (each) => {
      const clip = await readRecord(id, clipKind, await fingerprintOf(each.video));
      if (!clip) throw new Error(`This browser cannot use the demo's clips. ${refused[0]?.cause ?? ""}`);
      return { ...each, clip: clip.body };
    }),
  );
  await commit(authorship, demoRecords(clips));
}

function drawClips({ signal, onProgress }: TaskControls): Promise<DrawnClip[]> {
  let done = 0;
  return runInWorker<DrawingWorker, DrawnClip[]>(
    new Worker(new URL("./drawing.worker.ts", import.meta.url), { type: "module" }),
    (api) =>
      Promise.all(
        DEMO_CLIPS.map((options) =>
          api.drawClip(options).finally(() => onProgress(++done / DEMO_CLIPS.length)),
        ),
      ),
    signal,
  );
}
