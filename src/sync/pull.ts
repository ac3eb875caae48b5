import { commit } from "../store/commit";
import { merge } from "../store/merge";
import { readBodies } from "../store/reads";
import { incomingRevision } from "../study/incoming";
import type { Change } from "../study/record-kind";
import { setAsideKind } from "../study/records/sync-state";
import { withdrawalKind } from "../study/records/withdrawal";
import type { Revision } from "../study/revision";
import { changesSince, type DocumentRow } from "./changes";
import { checkedCheckpoint, raiseCounter, saveCheckpoint } from "./checkpoint";
import type { Couch } from "./couch";
import { STUDY_PATH } from "./design-document";

/** A tap is saved between two pages, so they are kept small while anyone may be coding. */
export const PAGE_SIZES = { live: 500, joining: 4000 };

export interface Pulled {
  since: string;
  hasWithdrawal: boolean;
}

/** Takes in all that is new on the server, a page at a time. What is stored stays if the connection breaks. */
export async function pull(
  couch: Couch,
  study: string,
  pageSize: number,
  onProgress: (done: number, total: number) => void,
): Promise<Pulled> {
  let { since } = await checkedCheckpoint(couch, study);
  let hasWithdrawal = false;
  let done = 0;
  for await (const page of changesSince(couch, since, pageSize)) {
    const total = done + page.results.length + page.pending;
    onProgress(done, total);
    const checkpoint = await raiseCounter(couch, study);
    since = page.last_seq;
    const revisions = await takeIn(study, page.results);
    await saveCheckpoint(study, { ...checkpoint, since });
    hasWithdrawal ||= revisions.some(({ kind }) => kind === withdrawalKind.name);
    onProgress((done += page.results.length), total);
  }
  return { since, hasWithdrawal };
}

/** An update of Cuebook may have made them readable, or an admin may have removed them. */
export async function retrySetAside(couch: Couch, study: string): Promise<void> {
  const all = await readBodies(study, setAsideKind);
  for (let start = 0; start < all.length; start += PAGE_SIZES.live) {
    const batch = all.slice(start, start + PAGE_SIZES.live);
    const { rows } = await couch.request<{ rows: DocumentRow[] }>("POST", "_all_docs?include_docs=true", {
      keys: batch.map(({ id }) => id),
    });
    await takeIn(
      study,
      rows,
      batch.map((each) => setAsideKind.remove(each)),
    );
  }
}

/** Merges the rows that are sound, and notes each of the others. */
async function takeIn(
  study: string,
  rows: readonly DocumentRow[],
  notes: Change[] = [],
): Promise<Revision[]> {
  const revisions: Revision[] = [];
  for (const { id, doc, deleted } of rows) {
    if (!doc || deleted || id === STUDY_PATH || id.startsWith("_design/")) continue;
    try {
      const revision = incomingRevision(study, String(doc.line));
      if (revision.id !== id) throw new Error("It was altered after it was made.");
      revisions.push(revision);
    } catch (error) {
      // The first sentence names the fault. What follows it is advice for someone holding a bundle.
      notes.push(setAsideKind.put({ id, reason: (error as Error).message.replace(/(?<=\.) [A-Z].*/s, "") }));
    }
  }
  await merge(study, revisions, undefined, "server");
  if (notes.length > 0) await commit({ study, author: null }, notes);
  return revisions;
}
