import { base64 } from "@scure/base";
import {
  BlobSource,
  BufferTarget,
  Conversion,
  type ConversionVideoOptions,
  Input,
  Mp4OutputFormat,
  Output,
  ALL_FORMATS,
} from "mediabunny";
import { probeVideo } from "../../src/media/probe";
import { readRecords } from "../../src/store/reads";
import { featuresKind } from "../../src/study/records/features";
import { storeCopies } from "./numbered-video";

export { film } from "./filming";

// Loaded into the page by the tests of features and models. Files pass in and out as base64.

const toBlob = (bytes: string) => new Blob([base64.decode(bytes).slice()]);

/** Probes a clip and, given its fingerprint, puts it on this device for the seeded study. */
export async function keepClip(bytes: string, fingerprint: string | null) {
  if (fingerprint) await storeCopies("seeded", [fingerprint], toBlob(bytes));
  return probeVideo(toBlob(bytes));
}

/** An MP4 of the clip, cropped or rotated. */
export async function convertClip(bytes: string, video: ConversionVideoOptions) {
  const input = new Input({ source: new BlobSource(toBlob(bytes)), formats: ALL_FORMATS });
  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  await (await Conversion.init({ input, output, video: { codec: "vp9", ...video } })).execute();
  return base64.encode(new Uint8Array(output.target.buffer!));
}

/** By clip, then by measure, the cached value at each step, or NaN where there was no face. */
export async function cachedMeasures(study = "seeded") {
  const records = await readRecords(study, featuresKind);
  return Object.fromEntries(
    records.map(({ body: { footage, sequences } }) => {
      const series = [sequences.video, sequences.audio].flatMap((sequence) => {
        const { names = [], values = [], present = [] } = sequence ?? {};
        const valuesOf = (column: number) =>
          Array.from(present, (isPresent, step) => (isPresent ? values[step * names.length + column]! : NaN));
        return names.map((name, column) => [name, valuesOf(column)] as const);
      });
      return [footage.clip, Object.fromEntries(series)];
    }),
  );
}
