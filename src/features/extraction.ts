import { sum } from "d3-array";
import { countSteps, sampleFrames, sampleSound, type Steps } from "../media/sampling";
import { VideoFile } from "../media/video-file";
import type { ExtractionSummary, Sequences } from "../study/records/features";
import { measureFrame, VIDEO_MEASURES } from "./face-measures";
import type { Tracker } from "./landmarks";
import { emptySequence, setStep, STEP_MS } from "./sequence";
import { measureSound, VOICE_MEASURES } from "./voice-measures";

/** The landmark models look at crops of about 200 pixels, so a larger frame only costs time. */
const LONGEST_SIDE = 640;

export interface Extraction {
  sequences: Sequences;
  summary: ExtractionSummary;
}

/** Measures one stretch of a clip. Nothing outside the stretch, and no clip before it, affects the result. */
export async function extractFeatures(
  tracker: Tracker,
  clip: Blob,
  stretch: Omit<Steps, "stepMs">,
  onProgress: (share: number) => void,
): Promise<Extraction> {
  const steps = { startMs: stretch.startMs, endMs: stretch.endMs, stepMs: STEP_MS };
  const frames = countSteps(steps);
  if (frames === 0)
    throw new Error("Its feedback time is at its very start, so there is nothing to measure.");
  const file = await VideoFile.open(clip);
  try {
    const video = emptySequence(VIDEO_MEASURES, frames);
    let framesWithHand = 0;
    let step = 0;
    await tracker.forget();
    for await (const frame of sampleFrames(file, steps, LONGEST_SIDE)) {
      const landmarks = frame && (await tracker.track(frame));
      if (landmarks) {
        const measures = measureFrame(landmarks);
        setStep(
          video,
          step,
          VIDEO_MEASURES.map((name) => measures[name]),
        );
        framesWithHand += measures.handSeen;
      }
      onProgress(++step / frames);
    }

    const tracking = { frames, framesWithFace: sum(video.present), framesWithHand };
    if (!file.audio || !(await file.audio.canDecode())) {
      return {
        sequences: { video },
        summary: { ...tracking, sound: file.audio ? "undecodable" : "no-track" },
      };
    }
    const audio = emptySequence(VOICE_MEASURES, frames);
    step = 0;
    for await (const sound of sampleSound(file, file.audio, steps))
      setStep(audio, step++, measureSound(sound));
    return { sequences: { video, audio }, summary: { ...tracking, sound: "measured" } };
  } finally {
    file.close();
  }
}
