import * as z from "zod";
import { RecordKind } from "../record-kind";

/** The middle of a face, in shares of the picture's width and height. */
export const placeSchema = z.object({ x: z.number(), y: z.number() });

/** Where the participant's face is in the picture, and where the other people's are. */
export const faceChoiceSchema = z.object({ chosen: placeSchema, others: z.array(placeSchema) });

export type Place = z.infer<typeof placeSchema>;
export type FaceChoice = z.infer<typeof faceChoiceSchema>;

/** Shared, so that every device extracts the same person. */
export const faceChoiceKind = new RecordKind({
  name: "face-choice",
  version: 1,
  reach: "shared",
  schema: z.object({ trial: z.string(), participant: z.string(), choice: faceChoiceSchema }),
  key: ({ trial }) => [trial],
  participant: ({ participant }) => participant,
});
