import * as z from "zod";
import { encrypt } from "./encryption";
import { textChunks } from "./text";
import { isZip, type Packed, readZip, writeZip, type Zip, zipStream } from "./zip";

/** A study's revisions, as their serialised lines. */
export interface Bundle {
  study: string;
  lines: string[];
}

/** What only an encrypted bundle may hold. */
export interface Confidential<Video> {
  /** The private table: names, logins and file names. */
  records: PrivateRecord[];
  /** By fingerprint. */
  videos: Map<string, Video>;
}

const FORMAT = "cuebook-bundle";
const VERSION = 1;
const MANIFEST = "cuebook.json";
const REVISIONS = "revisions.jsonl";
const PRIVATE = "private.jsonl";
const VIDEOS = "videos/";
const AGE_MAGIC = "age-encryption.org/";

const versionSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const manifestSchema = z.object({ study: z.string(), revisions: z.int() });
const privateSchema = z.object({ kind: z.string(), version: z.int(), body: z.unknown() });

export type PrivateRecord = z.infer<typeof privateSchema>;

export function writeBundle(bundle: Bundle): Promise<Blob> {
  return writeZip(filesOf(bundle));
}

/** The only way to write names or video into a bundle. */
export async function writeEncryptedBundle(
  bundle: Bundle,
  { records, videos }: Confidential<Blob>,
  passphrase: string,
  onProgress?: (share: number) => void,
): Promise<Blob> {
  const files = {
    ...filesOf(bundle),
    [PRIVATE]: joined(records.map((record) => JSON.stringify(record))),
    ...Object.fromEntries([...videos].map(([fingerprint, video]) => [VIDEOS + fingerprint, video])),
  };
  return new Response(
    await encrypt(zipStream(files, { isCompressed: isVideo, onProgress }), passphrase),
  ).blob();
}

export async function isEncrypted(file: Blob): Promise<boolean> {
  return (await file.slice(0, AGE_MAGIC.length).text()) === AGE_MAGIC;
}

export function isBundleZip(zip: Zip): boolean {
  return zip.has(MANIFEST);
}

/** Reads a bundle that is not, or no longer, encrypted. */
export async function readBundle(file: Blob): Promise<Bundle & Confidential<Packed>> {
  if (file.size === 0) throw new Error("The file is empty.");
  const zip = (await isZip(file)) ? await readZip(file, { isUnlimited: isVideo }) : undefined;
  const [packedManifest, packedRevisions] = [zip?.get(MANIFEST), zip?.get(REVISIONS)];
  if (!zip || !packedManifest || !packedRevisions) {
    throw new Error(
      "The file is not a Cuebook bundle. A bundle comes from a study's Data tab, and its name ends in .cuebook.",
    );
  }
  const manifestText = await (await packedManifest.unpack()).text();
  const { version } = parse(versionSchema, manifestText);
  if (version > VERSION) {
    throw new Error(
      `The bundle comes from a newer Cuebook (format ${version}). Update Cuebook, then import it again.`,
    );
  }
  const { study, revisions } = parse(manifestSchema, manifestText);
  const lines = await linesOf(packedRevisions);
  if (lines.length !== revisions) {
    throw new Error(
      `The bundle should hold ${revisions} records but holds ${lines.length}. Export it again.`,
    );
  }
  const records = (await linesOf(zip.get(PRIVATE))).map((line) => parse(privateSchema, line));
  const videos = [...zip]
    .filter(([path]) => isVideo(path))
    .map(([path, packed]) => [path.slice(VIDEOS.length), packed] as const);
  return { study, lines, records, videos: new Map(videos) };
}

function filesOf({ study, lines }: Bundle): Record<string, Blob | string> {
  const manifest = { format: FORMAT, version: VERSION, study, revisions: lines.length };
  return { [MANIFEST]: JSON.stringify(manifest), [REVISIONS]: joined(lines) };
}

function isVideo(path: string): boolean {
  return path.startsWith(VIDEOS);
}

function parse<Value>(schema: z.ZodType<Value>, text: string): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    throw new Error("Part of the bundle is damaged. Export it again.", { cause: error });
  }
}

async function linesOf(packed: Packed | undefined): Promise<string[]> {
  const batches: string[][] = [];
  let rest = "";
  for await (const { text } of textChunks((await packed?.unpack()) ?? new Blob())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    batches.push(lines);
  }
  return batches.flat();
}

/** Few large parts make a Blob quickly, where one string for a whole study could pass the longest there can be. */
function joined(lines: readonly string[]): Blob {
  const size = 2000;
  const part = (_: unknown, index: number): string =>
    `${lines.slice(index * size, (index + 1) * size).join("\n")}\n`;
  return new Blob(Array.from({ length: Math.ceil(lines.length / size) }, part));
}
