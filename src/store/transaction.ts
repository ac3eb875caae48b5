import { Dexie } from "dexie";
import { database } from "./database";

/** One strict-durability transaction over every table. A failure of storage is put in the user's words. */
export async function write<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    // Dexie keeps a transaction alive across `await` only for a function that is itself declared async.
    return await database.transaction("rw", database.tables, async () => await work());
  } catch (error) {
    if (!(error instanceof Dexie.DexieError || error instanceof DOMException)) throw error;
    throw new Error(explain(error), { cause: error });
  }
}

function explain(error: Error & { inner?: Error }): string {
  const names = [error.name, error.inner?.name];
  if (names.includes("QuotaExceededError"))
    return "This device's storage is full. Free some space and try again.";
  if (names.includes("DatabaseClosedError") || names.includes("VersionError")) {
    return "Cuebook lost its connection to storage, perhaps to an update in another tab. Reload the page.";
  }
  return `The browser could not save (${error.inner?.message ?? error.message}).`;
}
