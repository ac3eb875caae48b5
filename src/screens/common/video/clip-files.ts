import { readCopy } from "../../../device/file-copies";
import { readLinked } from "../../../device/file-links";
import { readFromVisit } from "../../../device/visit-files";
import { readRecord } from "../../../store/reads";
import { clipKind } from "../../../study/records/clip";
import { type ClipPlace, clipPlaceKind, linkRootKind } from "../../../study/records/clip-place";

/**
 * A clip's bytes, unread and named by its fingerprint alone, or null where this device does not have them.
 * Works in workers too.
 */
export async function readClipFile(study: string, fingerprint: string): Promise<File | null> {
  const [clip, stored] = await Promise.all([
    readRecord(study, clipKind, fingerprint),
    readRecord(study, clipPlaceKind, fingerprint),
  ]);
  if (!clip || !stored) return null;
  // Moved, deleted and no longer permitted all come to the same: the file has to be found again.
  const file = await readPlace(study, fingerprint, stored.body.place).catch(() => null);
  if (file?.size !== clip.body.sizeBytes) return null;
  return new File([file], fingerprint, { type: clip.body.mimeType });
}

async function readPlace(study: string, fingerprint: string, place: ClipPlace): Promise<File | null> {
  if (place.kind === "copy") return readCopy(study, fingerprint);
  if (place.kind === "visit") return readFromVisit(place.visit, fingerprint);
  const root = await readRecord(study, linkRootKind, place.root);
  const file = root && (await readLinked(root.body.handle, place.path));
  // Another recording may have been saved under the same name.
  return file?.lastModified === place.modifiedMs ? file : null;
}
