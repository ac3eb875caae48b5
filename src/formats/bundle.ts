import * as z from "zod";
import { textChunks } from "./text";
import { isZip, readZip, writeZip, type Zip } from "./zip";

/** A study's revisions, as their serialised lines. */
export interface Bundle {
  study: string;
  lines: string[];
}

const FORMAT = "cuebook-bundle";
const VERSION = 1;
const MANIFEST = "cuebook.json";
const REVISIONS = "revisions.jsonl";

const versionSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const manifestSchema = z.object({ study: z.string(), revisions: z.int() });

export function writeBundle({ study, lines }: Bundle): Promise<Blob> {
  return writeZip({
    [MANIFEST]: JSON.stringify({ format: FORMAT, version: VERSION, study, revisions: lines.length }),
    [REVISIONS]: new Blob(chunks(lines)),
  });
}

export function isBundleZip(zip: Zip): boolean {
  return zip.has(MANIFEST);
}

export async function readBundle(file: Blob): Promise<Bundle> {
  if (file.size === 0) throw new Error("The file is empty.");
  const zip = (await isZip(file)) ? await readZip(file) : undefined;
  const packedManifest = zip?.get(MANIFEST);
  const packedRevisions = zip?.get(REVISIONS);
  if (!packedManifest || !packedRevisions) {
    throw new Error(
      "The file is not a Cuebook bundle. A bundle comes from a study's Data tab, and its name ends in .cuebook.",
    );
  }
  const manifest = parseManifest(await (await packedManifest.unpack()).text());

  const batches: string[][] = [];
  let rest = "";
  for await (const { text } of textChunks(await packedRevisions.unpack())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    batches.push(lines);
  }
  const lines = batches.flat();
  if (lines.length !== manifest.revisions) {
    throw new Error(
      `The bundle should hold ${manifest.revisions} records but holds ${lines.length}. Export it again.`,
    );
  }
  return { study: manifest.study, lines };
}

function parseManifest(text: string): z.infer<typeof manifestSchema> {
  let version: number;
  try {
    const json: unknown = JSON.parse(text);
    version = versionSchema.parse(json).version;
    if (version <= VERSION) return manifestSchema.parse(json);
  } catch (error) {
    throw new Error("The bundle's description is damaged. Export it again.", { cause: error });
  }
  throw new Error(
    `The bundle comes from a newer Cuebook (format ${version}). Update Cuebook, then import it again.`,
  );
}

/** Few large parts make a Blob quickly, where one string for a whole study could pass the longest there can be. */
function chunks(lines: readonly string[]): string[] {
  const size = 2000;
  return Array.from({ length: Math.ceil(lines.length / size) }, (_, index) => {
    return `${lines.slice(index * size, (index + 1) * size).join("\n")}\n`;
  });
}
