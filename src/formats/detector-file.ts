import * as z from "zod";
import { derivedId } from "../study/ids";
import { type Detector, portableDetectorSchema } from "../study/records/detector";
import { readJson } from "./json";
import { readDocument } from "./text";

const fileSchema = z.object({
  format: z.literal("cuebook-detector"),
  version: z.literal(1),
  detector: portableDetectorSchema,
});

/** The schema is the allow-list: it drops who the detector was trained on. */
export function writeDetector(detector: Detector): string {
  return JSON.stringify(fileSchema.parse({ format: "cuebook-detector", version: 1, detector }));
}

export async function readDetector(file: Blob): Promise<Detector> {
  const { detector } = readJson(await readDocument(file), fileSchema, "a Cuebook detector");
  return { ...detector, id: derivedId("detector", JSON.stringify(detector)), participants: [] };
}
