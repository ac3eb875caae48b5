import { ascending, groups } from "d3-array";
import type { Withdrawal } from "../study/records/withdrawal";
import { parseRevision, type Revision } from "../study/revision";
import { erasedBy, markersIn } from "../study/withdrawal";
import { changesSince } from "./changes";
import type { Couch } from "./couch";
import { DESIGN_PATH, designDocument, requireDesign } from "./design-document";
import { requireAdmin } from "./server-setup";

const DOCUMENTS_PER_PAGE = 5000;
/** CouchDB's limit. */
const DOCUMENTS_PER_PURGE = 100;

/** A withdrawn participant, and how many of their revisions the server held. */
export interface Purged {
  participant: string;
  revisions: number;
}

/** Erases from the server every participant for whom it holds a withdrawal, and bars their return. */
export async function purgeWithdrawn(couch: Couch, { isDryRun }: { isDryRun: boolean }): Promise<Purged[]> {
  await requireAdmin(couch);
  const design = await requireDesign(couch);
  const held: { id: string; rev: string; participant: string | null }[] = [];
  const markers: Withdrawal[] = [];
  let since = "0";
  const readOn = async (): Promise<void> => {
    for await (const page of changesSince(couch, since, DOCUMENTS_PER_PAGE)) {
      since = page.last_seq;
      for (const { id, doc } of page.results) {
        const revision = readable(doc?.line);
        if (!doc || !revision) continue;
        markers.push(...markersIn([revision]));
        held.push({ id, rev: doc._rev, participant: revision.participant });
      }
    }
  };

  await readOn();
  const known = markers.toSorted((a, b) => ascending(a.participant, b.participant));
  if (!isDryRun && known.length > 0) {
    // The bar comes first, and then whatever was sent in the meantime is read, so that nothing slips between.
    await couch.request("PUT", DESIGN_PATH, designDocument(design, known));
    await readOn();
    const documents = held.filter(erasedBy(known)).map(({ id, rev }) => [id, [rev]]);
    for (let start = 0; start < documents.length; start += DOCUMENTS_PER_PURGE) {
      const batch = documents.slice(start, start + DOCUMENTS_PER_PURGE);
      await couch.request("POST", "_purge", Object.fromEntries(batch));
    }
    // Until the file is rewritten, what was purged is still in it.
    await couch.request("POST", "_compact", {});
  }
  return groups(known, ({ participant }) => participant).map(([participant, own]) => ({
    participant,
    revisions: held.filter(erasedBy(own)).length,
  }));
}

function readable(line: unknown): Revision | null {
  try {
    return parseRevision(String(line));
  } catch {
    return null;
  }
}
