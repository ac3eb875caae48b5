import { postureMeasurer } from "../../features/posture-features";
import { type Authorship, commit } from "../../store/commit";
import { readRecord } from "../../store/reads";
import type { TimedObservation } from "../../study/classroom/observation-windows";
import {
  type PostureRecording,
  postureRecordingKind,
  type PostureStream,
  postureStreamKind,
} from "../../study/records/posture";
import type { StudyInputs } from "./study-inputs";

type Span = Pick<PostureRecording["windows"][number], "sinceMs" | "endMs">;

/** What a backup keeps of a stream: the features of each observation that it covers. */
export function recordingOf(stream: PostureStream, inputs: StudyInputs): PostureRecording {
  const { participant, anchorMs, timesMs } = stream;
  const recording = { participant, anchorMs, durationMs: timesMs.at(-1)!, frames: timesMs.length };
  const measure = postureMeasurer(stream);
  const measured = spansIn(recording, inputs).map((span) => ({
    span,
    found: measure(span.sinceMs, span.endMs),
  }));
  const names = [...new Set(measured.flatMap(({ found }) => [...found.keys()]))];
  // Seven digits are all that the stream's 32-bit coordinates hold.
  const stored = (value = NaN): number | null => (Number.isNaN(value) ? null : Number(value.toPrecision(7)));
  const windows = measured.map(({ span, found }) => ({
    ...span,
    values: names.map((name) => stored(found.get(name))),
  }));
  return { ...recording, names, windows };
}

/** Measures again wherever observations or the lag have changed. Returns how many recordings need a stream that is not here. */
export async function refreshRecordings(authorship: Authorship, inputs: StudyInputs): Promise<number> {
  const fresh: PostureRecording[] = [];
  let streamless = 0;
  for (const [at, recording] of inputs.recordings.entries()) {
    if (spansIn(recording, inputs).every((span) => windowAt(recording, span))) continue;
    const stream = await readRecord(
      authorship.study,
      postureStreamKind,
      recording.participant,
      recording.anchorMs,
    );
    if (stream) fresh.push((inputs.recordings[at] = recordingOf(stream.body, inputs)));
    else streamless++;
  }
  if (fresh.length > 0)
    await commit(
      authorship,
      fresh.map((recording) => postureRecordingKind.put(recording)),
    );
  return streamless;
}

export function storedFeatures(
  recording: PostureRecording,
  observation: TimedObservation,
  lagMs: number,
): [string, number][] {
  const values = windowAt(recording, spanOf(recording, observation, lagMs))?.values ?? [];
  return values.flatMap((value, at) =>
    value === null ? [] : [[recording.names[at]!, value] as [string, number]],
  );
}

function spansIn(
  recording: Omit<PostureRecording, "names" | "windows">,
  { byStudent, settings }: StudyInputs,
): Span[] {
  return (byStudent.get(recording.participant) ?? [])
    .map((observation) => spanOf(recording, observation, settings.window.lagMs))
    .filter(({ endMs }) => endMs >= 0 && endMs <= recording.durationMs);
}

function spanOf(
  { anchorMs }: { anchorMs: number },
  { lessonStartMs, tapMs }: TimedObservation,
  lagMs: number,
): Span {
  return { sinceMs: lessonStartMs - anchorMs, endMs: tapMs - lagMs - anchorMs };
}

function windowAt(
  { windows }: PostureRecording,
  span: Span,
): PostureRecording["windows"][number] | undefined {
  return windows.find(({ sinceMs, endMs }) => sinceMs === span.sinceMs && endMs === span.endMs);
}
