import { commit } from "../store/commit";
import { addToOutbox, listOutbox, removeParcels } from "../store/outbox";
import { readRecord, revisionsUnder } from "../store/reads";
import { write } from "../store/transaction";
import { randomId } from "../study/ids";
import { type Checkpoint, checkpointKind } from "../study/records/sync-state";
import type { Couch } from "./couch";

// A server that is restored from an older copy reuses its sequence numbers and says nothing. So after every exchange,
// a device raises a counter of its own on the server. If it ever finds that counter lower, the server has gone back.

export class ServerWentBack extends Error {}

/** Forgets what the server was thought to hold: everything is read again, and everything is offered again. */
export function startOver(study: string): Promise<void> {
  return write(async () => {
    await removeParcels(study, await listOutbox(study));
    const keys = await revisionsUnder(study, "").primaryKeys();
    await addToOutbox(
      study,
      keys.map(([, entity, id]) => ({ entity, id })),
    );
    await saveCheckpoint(study, { since: "0", counter: randomId(), count: 0 });
  });
}

/** The checkpoint, once the server has shown that it still holds everything up to it. */
export async function checkedCheckpoint(couch: Couch, study: string): Promise<Checkpoint> {
  const checkpoint = (await readRecord(study, checkpointKind))?.body;
  if (!checkpoint) throw new ServerWentBack();
  const count = (await couch.find<{ count: number }>(`_local/${checkpoint.counter}`))?.count ?? 0;
  if (count < checkpoint.count) throw new ServerWentBack();
  return { ...checkpoint, count };
}

/** Call it after an exchange, and save what it returns together with that exchange's outcome. */
export async function raiseCounter(couch: Couch, study: string): Promise<Checkpoint> {
  const checkpoint = await checkedCheckpoint(couch, study);
  const count = checkpoint.count + 1;
  await couch.request("PUT", `_local/${checkpoint.counter}`, { count });
  return { ...checkpoint, count };
}

export function saveCheckpoint(study: string, checkpoint: Checkpoint): Promise<void> {
  return commit({ study, author: null }, [checkpointKind.put(checkpoint)]);
}
