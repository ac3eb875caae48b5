import * as z from "zod";
import { RecordKind } from "../record-kind";

export const JOINTS = ["skull", "head", "shoulders"] as const;

export type Joint = (typeof JOINTS)[number];

const recording = z.object({
  participant: z.string(),
  /** The first frame's time, on the observers' corrected clock. */
  anchorMs: z.int(),
});

const streamSchema = recording.extend({
  /** Ascending, in ms after the anchor. */
  timesMs: z.instanceof(Float64Array),
  /** x, y and z for each frame, in metres from the sensor. NaN where the joint was not tracked. */
  joints: z.partialRecord(z.enum(JOINTS), z.instanceof(Float32Array)),
});

const featuresSchema = recording.extend({
  durationMs: z.number(),
  frames: z.int(),
  names: z.array(z.string()),
  /** The features of each observation's window. `sinceMs` is where "the lesson so far" starts. */
  windows: z.array(
    z.object({ sinceMs: z.number(), endMs: z.number(), values: z.array(z.number().nullable()) }),
  ),
});

export type PostureStream = z.infer<typeof streamSchema>;
export type Frames = Pick<PostureStream, "timesMs" | "joints">;
export type PostureRecording = z.infer<typeof featuresSchema>;

const byRecording = {
  version: 1,
  key: (body: z.infer<typeof recording>) => [body.participant, body.anchorMs],
  participant: (body: z.infer<typeof recording>) => body.participant,
};

/** The mapped joints of one posture file. Too large for a backup, and the file can give them again. */
export const postureStreamKind = new RecordKind({
  name: "posture-stream",
  reach: "local",
  schema: streamSchema,
  ...byRecording,
});

/** What a backup keeps of a posture file. */
export const postureRecordingKind = new RecordKind({
  name: "posture-recording",
  reach: "shared",
  schema: featuresSchema,
  ...byRecording,
});
