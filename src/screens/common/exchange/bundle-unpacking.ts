import { sum } from "d3-array";
import { removeCopy, roomForCopies, writeCopy } from "../../../device/file-copies";
import { type PrivateRecord, readBundle } from "../../../formats/bundle";
import type { Packed } from "../../../formats/zip";
import { commit } from "../../../store/commit";
import { merge, type MergeEffect, type MergeResult, previewMerge } from "../../../store/merge";
import { readMarkers, readPrivateChanges, readRecord } from "../../../store/reads";
import { write } from "../../../store/transaction";
import { incomingRevision } from "../../../study/incoming";
import { KNOWN_KINDS } from "../../../study/known-kinds";
import type { Change } from "../../../study/record-kind";
import { clipNameKind } from "../../../study/records/clip";
import { clipPlaceKind } from "../../../study/records/clip-place";
import { type Study, studyKind } from "../../../study/records/study";
import type { Revision } from "../../../study/revision";
import { fingerprintOf } from "../../../study/video/fingerprint";
import { isWithdrawn, markersIn } from "../../../study/withdrawal";
import { readClipFile } from "../video/clip-files";

export interface BundlePreview extends MergeEffect {
  title: string;
  isNewStudy: boolean;
  /** Those that this device lacks. */
  names: number;
  videos: number;
}

interface News {
  study: string;
  revisions: Revision[];
  names: Change[];
  videos: [fingerprint: string, packed: Packed][];
}

type OnProgress = (share: number) => void;

const SHARE_FOR_READING = 0.2;

export async function preview(file: Blob, onProgress: OnProgress): Promise<BundlePreview> {
  const { study, revisions, names, videos } = await readNews(file, onProgress);
  const effect = await previewMerge(study, revisions, within(onProgress, SHARE_FOR_READING, 1));
  const known = (await readRecord(study, studyKind))?.body;
  const arriving = revisions.find(({ kind }) => kind === studyKind.name)?.body as Study | undefined;
  const title = (known ?? arriving)?.title ?? "";
  return { ...effect, title, isNewStudy: !known, names: names.length, videos: videos.length };
}

/** Merges a bundle, all or nothing. Videos are copied first, and taken away again if anything then fails. */
export async function unpack(file: Blob, onProgress: OnProgress): Promise<MergeResult> {
  const { study, revisions, names, videos } = await readNews(file, onProgress);
  const bytes = sum(videos, ([, packed]) => packed.bytes);
  const afterVideos = videos.length > 0 ? 0.8 : SHARE_FOR_READING;
  const copying = within(onProgress, SHARE_FOR_READING, afterVideos);
  const copied: string[] = [];
  let doneBytes = 0;
  try {
    for (const [fingerprint, packed] of videos) {
      const video = await packed.unpack();
      if ((await fingerprintOf(video)) !== fingerprint)
        throw new Error("One of its videos has been altered.");
      await writeCopy(study, fingerprint, video, (done) => copying((doneBytes + done) / bytes)).catch(() => {
        throw noRoom(bytes);
      });
      copied.push(fingerprint);
      doneBytes += packed.bytes;
    }
    const places = copied.map((fingerprint) => clipPlaceKind.put({ fingerprint, place: { kind: "copy" } }));
    return await write(async () => {
      const result = await merge(study, revisions, within(onProgress, afterVideos, 1));
      await commit({ study, author: null }, [...names, ...places]);
      return { ...result, added: result.added + names.length + places.length };
    });
  } catch (error) {
    for (const fingerprint of copied) await removeCopy(study, fingerprint);
    throw error;
  }
}

/** A bundle's checked revisions, and the names and videos in it that this device lacks and may have. */
async function readNews(file: Blob, onProgress: OnProgress): Promise<News> {
  const { study, lines, records, videos } = await readBundle(file);
  const revisions = lines.map((line, index) => {
    if (index % 10_000 === 0) onProgress((SHARE_FOR_READING * index) / lines.length);
    return incomingRevision(study, line);
  });
  const markers = [...(await readMarkers(study)), ...markersIn(revisions)];
  const erasedClips = new Set(markers.flatMap(({ clips }) => clips));
  const withdrawn = new Set(markers.map(({ participant }) => participant));

  const skipped = new Set((await readPrivateChanges(study)).map(toChange).map(({ entity }) => entity));
  for (const clip of erasedClips) skipped.add(clipNameKind.entity(clip));
  const names = records
    .map(toChange)
    .filter((change) => !skipped.has(change.entity) && !isWithdrawn(change, withdrawn));

  const lacking: News["videos"] = [];
  for (const [fingerprint, packed] of videos) {
    if (!erasedClips.has(fingerprint) && !(await readClipFile(study, fingerprint)))
      lacking.push([fingerprint, packed]);
  }
  const bytes = sum(lacking, ([, packed]) => packed.bytes);
  if (bytes > 0 && bytes > (await roomForCopies())) throw noRoom(bytes);
  return { study, revisions, names, videos: lacking };
}

function toChange({ kind: name, version, body }: PrivateRecord): Change {
  const kind = KNOWN_KINDS.get(name);
  if (kind?.reach === "private" && version <= kind.version) return kind.put(body);
  throw new Error("Its names come from a newer Cuebook. Update Cuebook, then import it again.");
}

function noRoom(bytes: number): Error {
  return new Error(
    `Its videos need ${Math.ceil(bytes / 1e6).toLocaleString("en")} MB, and this device's storage is too full. Free some space.`,
  );
}

function within(onProgress: OnProgress, from: number, to: number): OnProgress {
  return (share) => onProgress(from + share * (to - from));
}
