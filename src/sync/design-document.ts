import { union } from "d3-array";
import { type Withdrawal, withdrawalKind } from "../study/records/withdrawal";
import type { Couch } from "./couch";

export const DESIGN_PATH = "_design/cuebook";
/** Holds one revision of the study's own record, and so says which study the database is for. */
export const STUDY_PATH = "study";
const FORMAT = 1;

/** Marks a database as Cuebook's and holds its rules. Only an admin can change it. */
export interface DesignDocument {
  _rev?: string;
  format: number;
  /** Ids of participants whose revisions were purged, and may not come back. */
  purged: string[];
  /** Likewise the revisions that their markers list. A database from the first release has none. */
  purgedRevisions?: string[];
  validate_doc_update: string;
}

// Runs in CouchDB, whose oldest JavaScript engine knows only ES5. Every way to change or delete a document names a
// `_rev`, including the replicator's way of adding a rival version, for which CouchDB passes no old document.
const VALIDATION = `function (doc, old, user, security) {
  function refuse(reason) { throw { forbidden: reason }; }
  var isAdmin = user.roles.indexOf("_admin") >= 0;
  var isLead = isAdmin || (security.leads || []).indexOf(user.name) >= 0;
  if (!isAdmin && (doc._rev || doc._deleted)) refuse("A revision cannot be changed or deleted.");
  if (doc._deleted) return;

  var revision;
  try { revision = JSON.parse(doc.line); } catch (error) {}
  if (!revision || doc._attachments) refuse("Only Cuebook's revisions are stored here.");
  if (doc._id === "${STUDY_PATH}" && !isLead) refuse("A lead must be the first to connect the study.");
  var isMarker = revision.kind === "${withdrawalKind.name}" || /^${withdrawalKind.name}\\//.test(revision.entity);
  if (isMarker && !isLead) refuse("Only a lead's login can send a withdrawal.");
  var isPurged = this.purged.indexOf(revision.participant) >= 0 || this.purgedRevisions.indexOf(doc._id) >= 0;
  if (isPurged) refuse("This participant has withdrawn.");
}`;

export function designDocument(
  before: DesignDocument | null,
  markers: readonly Withdrawal[] = [],
): DesignDocument {
  return {
    _rev: before?._rev,
    format: FORMAT,
    purged: [
      ...union(
        before?.purged ?? [],
        markers.map(({ participant }) => participant),
      ),
    ],
    purgedRevisions: [
      ...union(before?.purgedRevisions ?? [], ...markers.map(({ revisions = [] }) => revisions)),
    ],
    validate_doc_update: VALIDATION,
  };
}

/** Null where the database is missing or is not Cuebook's. */
export async function findDesign(couch: Couch): Promise<DesignDocument | null> {
  const design = await couch.find<DesignDocument>(DESIGN_PATH);
  if (design && design.format > FORMAT) {
    throw new Error("This database was set up by a newer Cuebook. Update Cuebook.");
  }
  return design;
}

export async function requireDesign(couch: Couch): Promise<DesignDocument> {
  const design = await findDesign(couch);
  if (design) return design;
  throw new Error(
    `${couch.url} is not set up for Cuebook. Check the address, or have its admin run cuebook sync-setup.`,
  );
}
