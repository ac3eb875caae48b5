import { type Confidential, writeBundle, writeEncryptedBundle } from "../../../formats/bundle";
import { countRevisions, readBodies, readLines, readPrivateChanges } from "../../../store/reads";
import { clipKind } from "../../../study/records/clip";
import { readClipFile } from "../video/clip-files";

/** What goes in beside the records. Either one has the whole bundle encrypted. */
export interface Extras {
  names: boolean;
  videos: boolean;
  passphrase: string;
}

export interface Packing {
  bundle: Blob;
  /** How many the study had when packing began. */
  revisions: number;
  /** Videos that were asked for and are not on this device. */
  missingVideos: number;
}

/** Packs a whole study, or the entities under some prefixes. */
export async function pack(
  study: string,
  { entities, extras }: { entities?: readonly string[]; extras?: Extras },
  onProgress: (share: number) => void,
): Promise<Packing> {
  const revisions = await countRevisions(study);
  const plain = { study, lines: await readLines(study, entities) };
  if (!extras || !(extras.names || extras.videos))
    return { bundle: await writeBundle(plain), revisions, missingVideos: 0 };
  if (!extras.passphrase) throw new Error("Names and videos leave only behind a passphrase.");

  const chosen = new Set(entities ?? [clipKind.entity()]);
  const clips = (extras.videos ? await readBodies(study, clipKind) : []).filter(
    ({ fingerprint }) => chosen.has(clipKind.entity()) || chosen.has(clipKind.entity(fingerprint)),
  );
  const confidential: Confidential<Blob> = {
    records: extras.names ? await readPrivateChanges(study) : [],
    videos: new Map(),
  };
  for (const { fingerprint } of clips) {
    const file = await readClipFile(study, fingerprint);
    if (file) confidential.videos.set(fingerprint, file);
  }
  const bundle = await writeEncryptedBundle(plain, confidential, extras.passphrase, onProgress);
  return { bundle, revisions, missingVideos: clips.length - confidential.videos.size };
}
