import { group } from "d3-array";
import { resolve } from "../study/heads";
import { type Withdrawal, withdrawalKind } from "../study/records/withdrawal";
import { parseRevision, type Revision } from "../study/revision";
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
  const held = new Map<string, [id: string, revs: string[]][]>();
  const markers: Revision[] = [];
  let since = "0";
  const readOn = async (): Promise<void> => {
    for await (const page of changesSince(couch, since, DOCUMENTS_PER_PAGE)) {
      since = page.last_seq;
      for (const { id, doc } of page.results) {
        const revision = readable(doc?.line);
        if (!doc || !revision) continue;
        if (revision.kind === withdrawalKind.name) markers.push(revision);
        const { participant } = revision;
        if (participant === null) continue;
        if (!held.has(participant)) held.set(participant, []);
        held.get(participant)?.push([id, [doc._rev]]);
      }
    }
  };

  await readOn();
  const withdrawn = [...group(markers, ({ entity }) => entity).values()]
    .flatMap((history) => (resolve(history).shown.body as Withdrawal | null)?.participant ?? [])
    .toSorted();
  if (!isDryRun && withdrawn.length > 0) {
    // The bar comes first, and then whatever was sent in the meantime is read, so that nothing slips between.
    await couch.request("PUT", DESIGN_PATH, designDocument(design, withdrawn));
    await readOn();
    const documents = withdrawn.flatMap((participant) => held.get(participant) ?? []);
    for (let start = 0; start < documents.length; start += DOCUMENTS_PER_PURGE) {
      const batch = documents.slice(start, start + DOCUMENTS_PER_PURGE);
      await couch.request("POST", "_purge", Object.fromEntries(batch));
    }
    // Until the file is rewritten, what was purged is still in it.
    await couch.request("POST", "_compact", {});
  }
  return withdrawn.map((participant) => ({ participant, revisions: held.get(participant)?.length ?? 0 }));
}

function readable(line: unknown): Revision | null {
  try {
    return parseRevision(String(line));
  } catch {
    return null;
  }
}
