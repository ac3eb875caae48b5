import { rollups, sum } from "d3-array";
import { reconnect } from "../store/database";
import { listOutbox, watchOutbox } from "../store/outbox";
import { readBodies } from "../store/reads";
import { type Login, setAsideKind } from "../study/records/sync-state";
import { ServerWentBack, startOver } from "./checkpoint";
import { greet } from "./connection";
import { Couch, CouchError, hasStatus } from "./couch";
import { PAGE_SIZES, pull, retrySetAside } from "./pull";
import { type HeldBack, push } from "./push";
import { type Activity, CONNECTING, type SyncStatus, type Trouble } from "./status";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 15_000;
/** Lets the taps of one observation travel together. */
const GATHER_MS = 250;

/** Keeps one study in step with its database for as long as its worker lives. */
export class LiveSync {
  readonly #study: string;
  readonly #onStatus: (status: SyncStatus) => void;
  readonly #heldBack: HeldBack = new Map();
  #status = CONNECTING;
  #retryMs = FIRST_RETRY_MS;
  /** Aborted when there is reason to stop waiting. */
  #alarm = new AbortController();

  constructor(study: string, onStatus: (status: SyncStatus) => void) {
    this.#study = study;
    this.#onStatus = onStatus;
  }

  /** Without a login, or once the server has refused it, this only counts what is unsent. */
  async run(login: Login | null): Promise<void> {
    watchOutbox(this.#study, () => {
      // A failure of storage is met, and shown, by the loop.
      this.#countUnsent().catch(() => {});
      if (!["offline", "failed"].includes(this.#status.activity.kind)) this.wake();
    });
    await this.#countUnsent();
    const reason = login && (await this.#syncUntilRefused(new Couch(login)));
    this.#show({ kind: "logged-out", reason });
  }

  wake(): void {
    this.#alarm.abort();
  }

  async #syncUntilRefused(couch: Couch): Promise<string> {
    for (;;) {
      try {
        await this.#stayConnected(couch);
      } catch (error) {
        // Trying a wrong password again could get the login locked.
        if (hasStatus(error, 401, 403)) return error.message;
        if (!(error instanceof CouchError)) reconnect();
        const kind = hasStatus(error, null, 502, 503, 504) ? "offline" : "failed";
        this.#show({ kind, reason: (error as Error).message });
        this.#alarm = new AbortController();
        await pause(this.#retryMs, this.#alarm.signal);
        this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
      }
    }
  }

  async #stayConnected(couch: Couch): Promise<void> {
    await greet(couch, this.#study);
    await retrySetAside(couch, this.#study);
    this.#heldBack.clear();
    try {
      for (;;) await this.#exchange(couch);
    } catch (error) {
      if (!(error instanceof ServerWentBack)) throw error;
      await startOver(this.#study);
    }
  }

  async #exchange(couch: Couch): Promise<void> {
    const study = this.#study;
    const progress = (kind: "receiving" | "sending") => (done: number, total: number) =>
      this.#show({ kind, done, total });
    const { signal } = (this.#alarm = new AbortController());
    // Receiving comes first, so that nothing is sent about someone who has withdrawn in the meantime.
    const { since, hasWithdrawal } = await pull(couch, study, PAGE_SIZES.live, progress("receiving"));
    if (hasWithdrawal) this.#heldBack.clear();
    const hasSent = await push(couch, study, this.#heldBack, progress("sending"));
    this.#retryMs = FIRST_RETRY_MS;
    if (hasSent) return;

    await this.#countUnsent();
    this.#update({ activity: { kind: "idle" }, setAside: byReason(await readBodies(study, setAsideKind)) });
    const query = new URLSearchParams({ feed: "longpoll", since, limit: "1", timeout: "25000" });
    await couch.request("GET", `_changes?${query}`, undefined, { signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    await pause(GATHER_MS);
  }

  async #countUnsent(): Promise<void> {
    const parcels = await listOutbox(this.#study);
    this.#update({
      unsent: sum(parcels, ({ name, size }) => (this.#heldBack.has(name) ? 0 : size)),
      heldBack: byReason([...this.#heldBack.values()].flat()),
    });
  }

  #show(activity: Activity): void {
    this.#update({ activity });
  }

  #update(change: Partial<SyncStatus>): void {
    this.#status = { ...this.#status, ...change };
    this.#onStatus(this.#status);
  }
}

function byReason(records: readonly { reason: string }[]): Trouble[] {
  return rollups(
    records,
    (same) => same.length,
    ({ reason }) => reason,
  ).map(([reason, count]) => ({ reason, count }));
}

function pause(delayMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, delayMs);
    signal?.addEventListener("abort", () => resolve());
  });
}
