import { expose } from "comlink";
import type { KeptLogin, Login } from "../study/records/sync-state";
import { greet, join, link, unlink } from "./connection";
import { Couch, hasStatus } from "./couch";
import { LiveSync } from "./live-sync";
import { openLogin } from "./sealed-login";
import type { SyncStatus } from "./status";

// The page's content security policy allows no other host. It does not bind a worker, so the requests are made here.

let live: LiveSync | undefined;

const api = {
  link,
  unlink,
  check: (study: string, login: Login): Promise<void> => greet(new Couch(login), study).catch(withAdvice),
  join: (...args: Parameters<typeof join>): Promise<string> => join(...args).catch(withAdvice),

  /** Never resolves: the worker is ended instead. */
  async run(study: string, login: KeptLogin | null, onStatus: (status: SyncStatus) => void): Promise<never> {
    live = new LiveSync(study, onStatus);
    await live.run(login && (await openLogin(study, login)));
    return new Promise(() => {});
  },

  wake: (): void => live?.wake(),
};

/** A browser does not say whether a server is down or has refused this origin. */
function withAdvice(error: unknown): never {
  if (!hasStatus(error, null)) throw error;
  const advice = `Check the address and the connection, and that the server allows the origin ${location.origin}.`;
  throw new Error(`${error.message} ${advice}`, { cause: error });
}

export type SyncWorker = typeof api;

expose(api);
