import { expose } from "comlink";
import { sum } from "d3-array";
import { parseLookitName } from "../../../formats/lookit-name";
import { probeVideo } from "../../../media/probe";
import type { Authorship } from "../../../store/commit";
import { readBodies } from "../../../store/reads";
import { clipKind, clipNameKind } from "../../../study/records/clip";
import { responseStandingKind } from "../../../study/records/response-standing";
import { fingerprintOf, WHOLE_FILE_BYTES } from "../../../study/video/fingerprint";
import type { PickedFile } from "../../../ui/dropped-files";
import { readClipFile } from "./clip-files";
import { ClipShelf, type Hold, type ReadFile } from "./clip-shelf";

const MAX_CLIPS = 20_000;
/** Reading, decoding and writing wait on different processes, so a few files at once keep them all busy. */
const FILES_AT_ONCE = 4;
/** For the time left: opening a file takes about as long as copying this much. */
const BYTES_PER_OPENING = 4e6;
const PROGRESS_EVERY_MS = 100;

export interface IntakeReport {
  added: number;
  /** In the study already, but missing from this device until now. */
  relinked: number;
  /** In the study and on this device already. */
  known: number;
  /** Lookit's consent recordings, in which a parent says their name. */
  consent: number;
  /** Files with the content of another file in the study, under a different name. */
  duplicates: { path: string; sameAs: string }[];
  refused: { path: string; cause: string }[];
  linked: number;
  forThisVisit: number;
}

/** `relink` only finds the study's own clips, and neither stores nor reports a name. */
async function take(
  authorship: Authorship,
  files: PickedFile[],
  purpose: "add" | "relink",
  hold: Hold,
  onProgress: (share: number) => void,
): Promise<IntakeReport> {
  const { study } = authorship;
  const clips = await readBodies(study, clipKind);
  const inStudy = new Set(clips.map((clip) => clip.fingerprint));
  const sizes = new Set(clips.map((clip) => clip.sizeBytes));
  const names = new Map((await readBodies(study, clipNameKind)).map((it) => [it.fingerprint, it.fileName]));
  const shelf = await ClipShelf.open(authorship, hold);
  const counts = { added: 0, relinked: 0, known: 0, consent: 0 };
  const duplicates: IntakeReport["duplicates"] = [];
  const refused: IntakeReport["refused"] = [];
  const taking = new Map<string, Promise<void>>();

  const standings = await readBodies(study, responseStandingKind);
  const unusable = new Map<string | undefined, string | null>(standings.map((it) => [it.uuid, it.unusable]));
  const wanted = files.filter(({ file, path }) => {
    const lookit = parseLookitName(path);
    const reason = unusable.get(lookit?.response);
    if (purpose === "relink") return !reason && sizes.has(file.size);
    if (lookit?.isConsent) counts.consent++;
    else if (reason)
      refused.push({ path, cause: `Its Lookit response rules it out: ${reason.toLowerCase()}.` });
    return !reason && !lookit?.isConsent;
  });
  if (purpose === "add") {
    checkClipLimit(
      Math.max(wanted.length, clips.length + wanted.filter(({ file }) => !sizes.has(file.size)).length),
    );
  }

  async function takeOne(fingerprint: string, picked: ReadFile, onBytes: OnBytes): Promise<void> {
    if (!inStudy.has(fingerprint)) {
      if (purpose === "relink") return;
      const clip = { fingerprint, ...(await probeVideo(picked.file, picked.whole)) };
      checkClipLimit(inStudy.size + 1);
      inStudy.add(fingerprint);
      await shelf.place(fingerprint, picked, onBytes);
      shelf.add(clipKind.put(clip));
      counts.added++;
    } else if (await readClipFile(study, fingerprint)) {
      counts.known++;
    } else {
      await shelf.place(fingerprint, picked, onBytes);
      counts.relinked++;
    }
    if (purpose === "add") noteName(fingerprint, picked);
  }

  function noteName(fingerprint: string, { file, path }: PickedFile): void {
    const sameAs = names.get(fingerprint);
    if (sameAs !== undefined && sameAs.split("/").at(-1) !== file.name) duplicates.push({ path, sameAs });
    // A renamed file, or one that now comes with its folders, takes its new name. A file chosen alone has none.
    if (sameAs?.endsWith(`/${path}`)) return;
    names.set(fingerprint, path);
    shelf.add(clipNameKind.put({ fingerprint, fileName: path }));
  }

  // Each clip's record says when it was added, which in the order of the paths would rank the private file names.
  wanted.sort((a, b) => a.file.size - b.file.size);
  await forEachFile(wanted, onProgress, async (picked, onBytes) => {
    try {
      const whole = picked.file.size <= WHOLE_FILE_BYTES ? await picked.file.arrayBuffer() : undefined;
      const fingerprint = await fingerprintOf(picked.file, whole);
      const twin = taking.get(fingerprint);
      if (!twin) taking.set(fingerprint, takeOne(fingerprint, { ...picked, whole }, onBytes));
      await taking.get(fingerprint);
      if (twin && purpose === "add")
        duplicates.push({ path: picked.path, sameAs: names.get(fingerprint) ?? "" });
    } catch (error) {
      if (purpose === "add") refused.push({ path: picked.path, cause: explain(error) });
    }
    await shelf.saveIfDue();
  });
  await shelf.save();
  return { ...counts, duplicates, refused, linked: shelf.count("link"), forThisVisit: shelf.count("visit") };
}

type OnBytes = (copied: number) => void;

async function forEachFile(
  files: PickedFile[],
  onProgress: (share: number) => void,
  work: (picked: PickedFile, onBytes: OnBytes) => Promise<void>,
): Promise<void> {
  const totalBytes = sum(files, ({ file }) => file.size + BYTES_PER_OPENING);
  let doneBytes = 0;
  let reportedAt = 0;
  const remaining = files.values();
  const lane = async (): Promise<void> => {
    for (const picked of remaining) {
      let before = 0;
      const onBytes: OnBytes = (bytes) => {
        doneBytes += bytes - before;
        before = bytes;
        if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
        reportedAt = performance.now();
        onProgress(doneBytes / totalBytes);
      };
      await work(picked, onBytes);
      onBytes(picked.file.size + BYTES_PER_OPENING);
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, lane));
}

function checkClipLimit(count: number): void {
  if (count > MAX_CLIPS) {
    throw new Error(
      "A study holds at most 20,000 clips, and these files would take it past that. Split the study.",
    );
  }
}

function explain(error: unknown): string {
  if (!(error instanceof DOMException)) return (error as Error).message;
  return "It could not be read. If it is on a network or cloud drive, download it first, then add it again.";
}

const api = { take };

export type ClipIntakeWorker = typeof api;

expose(api);
