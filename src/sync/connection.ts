import { commit } from "../store/commit";
import { merge } from "../store/merge";
import { listOutbox, removeParcels } from "../store/outbox";
import { readBodies, readRecord, readRevisions } from "../store/reads";
import { write } from "../store/transaction";
import { incomingRevision, parseLine } from "../study/incoming";
import { studyKind } from "../study/records/study";
import { syncServerKind } from "../study/records/sync-server";
import { type Login, setAsideKind } from "../study/records/sync-state";
import { ServerWentBack, startOver } from "./checkpoint";
import { Couch, hasStatus } from "./couch";
import { requireDesign, STUDY_PATH } from "./design-document";
import { PAGE_SIZES, pull } from "./pull";

/** Checks the login, and that the database is this study's. The first lead to connect makes it so. */
export async function greet(couch: Couch, study: string): Promise<void> {
  let line = await readStudyLine(couch);
  if (line === null) {
    const [revision] = await readRevisions(study, studyKind.entity());
    try {
      await couch.request("PUT", STUDY_PATH, { line: revision?.line });
    } catch (error) {
      if (hasStatus(error, 403)) throw noStudyYet();
      // A conflict means that another lead was quicker.
      if (!hasStatus(error, 409)) throw error;
    }
    line = await readStudyLine(couch);
  }
  if (parseLine(line ?? "").study !== study) {
    throw new Error("That database holds another study. Each study needs a database of its own.");
  }
}

/** Brings a database's study to this device, and returns its id. After a break it goes on from where it was. */
export async function join(login: Login, onProgress: (share: number) => void): Promise<string> {
  const couch = new Couch(login);
  const line = await readStudyLine(couch);
  if (line === null) throw noStudyYet();
  const { study } = parseLine(line);
  const [known, server] = await Promise.all([
    readRecord(study, studyKind),
    readRecord(study, syncServerKind),
  ]);
  // Someone who follows a link has not chosen to upload what this device holds.
  if (known && server?.body.url !== login.url) {
    throw new Error(`“${known.body.title}” is already on this device. Open it, then Data, then Sync.`);
  }
  const revision = incomingRevision(study, line);
  await write(async () => {
    await link(study, login.url);
    await merge(study, [revision], undefined, "server");
  });
  const receive = (): Promise<unknown> =>
    pull(couch, study, PAGE_SIZES.joining, (done, total) => onProgress(done / total));
  await receive().catch(async (error: unknown) => {
    if (!(error instanceof ServerWentBack)) throw error;
    await startOver(study);
    await receive();
  });
  return study;
}

/** The study stays on this device and on the server. */
export function unlink(study: string): Promise<void> {
  return write(async () => {
    await removeParcels(study, await listOutbox(study));
    await commit({ study, author: null }, [
      syncServerKind.remove({ url: "" }),
      ...(await readBodies(study, setAsideKind)).map((each) => setAsideKind.remove(each)),
    ]);
  });
}

/** Has the study sync with that database from now on. */
export function link(study: string, url: string): Promise<void> {
  return write(async () => {
    if ((await readRecord(study, syncServerKind))?.body.url === url) return;
    await commit({ study, author: null }, [syncServerKind.put({ url })]);
    await startOver(study);
  });
}

async function readStudyLine(couch: Couch): Promise<string | null> {
  await requireDesign(couch);
  return (await couch.find<{ line: string }>(STUDY_PATH))?.line ?? null;
}

function noStudyYet(): Error {
  return new Error(
    "That database holds no study yet. A lead must connect the study first, under Data, then Sync.",
  );
}
