import { sum } from "d3-array";
import { listCopies, roomForCopies } from "../../device/file-copies";
import { isVisitOpen } from "../../device/visit-files";
import { readBodies } from "../../store/reads";
import { clipKind } from "../../study/records/clip";
import { clipPlaceKind } from "../../study/records/clip-place";
import { readClipFile } from "../common/video/clip-files";

export interface ClipStorage {
  total: number;
  copied: number;
  copiedBytes: number;
  missing: number;
  roomBytes: number;
}

/** What this device really has, which is less than its records say once a file has moved or a page has closed. */
export async function readClipStorage(study: string): Promise<ClipStorage> {
  const [clips, places, copies, roomBytes] = await Promise.all([
    readBodies(study, clipKind),
    readBodies(study, clipPlaceKind),
    listCopies(study).then((names) => new Set(names)),
    roomForCopies(),
  ]);
  const placeOf = new Map(places.map(({ fingerprint, place }) => [fingerprint, place]));
  const isOpen = new Map<string, boolean>();
  const copied = clips.filter(
    ({ fingerprint }) => placeOf.get(fingerprint)?.kind === "copy" && copies.has(fingerprint),
  );
  let inPlace = 0;
  for (const { fingerprint } of clips) {
    const place = placeOf.get(fingerprint);
    if (place?.kind === "link" && (await readClipFile(study, fingerprint))) inPlace++;
    if (place?.kind !== "visit") continue;
    if (!isOpen.has(place.visit)) isOpen.set(place.visit, await isVisitOpen(place.visit));
    if (isOpen.get(place.visit)) inPlace++;
  }
  const copiedBytes = sum(copied, (clip) => clip.sizeBytes);
  return {
    total: clips.length,
    copied: copied.length,
    copiedBytes,
    missing: clips.length - copied.length - inPlace,
    roomBytes,
  };
}
