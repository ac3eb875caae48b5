import type { Change } from "../study/record-kind";
import { reconnect } from "./database";

export type SaveStatus = { kind: "saved" } | { kind: "saving" } | { kind: "failed"; reason: string };

/** Commits all of the changes or none. */
type Store = (changes: Change[]) => Promise<void>;

const RETRY_MS = 1000;
const STALL_MS = 5000;
const STORAGE_PREFIX = "cuebook.unsaved.";

/** Changes that a queue of this name could not store before its page went away. */
export function unsavedChanges(name: string): Change[] {
  return JSON.parse(localStorage.getItem(STORAGE_PREFIX + name) ?? "[]") as Change[];
}

/** Drops the copies of a study's unsaved changes: all of them, or those about one participant. */
export function forgetUnsaved(study: string, participant?: string): void {
  for (const key of Object.keys(localStorage).filter((each) =>
    each.startsWith(`${STORAGE_PREFIX}${study}/`),
  )) {
    const kept = unsavedChanges(key.slice(STORAGE_PREFIX.length)).filter(
      (change) => participant && change.participant !== participant,
    );
    if (kept.length > 0) localStorage.setItem(key, JSON.stringify(kept));
    else localStorage.removeItem(key);
  }
}

/**
 * Stores changes in order, and retries until they are on disk. Whatever has failed is also copied to localStorage,
 * which outlives a lost database connection and a reload.
 */
export class SaveQueue {
  status: SaveStatus = { kind: "saved" };
  readonly #key: string;
  readonly #store: Store;
  readonly #onStatus: () => void;
  /** By entity. A change holds the whole record, so the latest is enough and a repeat is harmless. */
  readonly #pending = new Map<string, Change>();
  #isWriting = false;
  #isClosed = false;
  #hasCopy: boolean;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(name: string, store: Store, onStatus: () => void) {
    this.#key = STORAGE_PREFIX + name;
    this.#store = store;
    this.#onStatus = onStatus;
    this.#hasCopy = localStorage.getItem(this.#key) !== null;
  }

  add(changes: readonly Change[]): void {
    if (changes.length === 0) return;
    for (const change of changes) this.#pending.set(change.entity, change);
    if (this.status.kind === "saved") this.status = { kind: "saving" };
    if (this.#hasCopy) this.copyUnsaved();
    if (!this.#isWriting) void this.#write();
  }

  /** For when the page may be about to go. */
  copyUnsaved(): void {
    if (this.#pending.size === 0) return;
    this.#hasCopy = true;
    try {
      localStorage.setItem(this.#key, JSON.stringify([...this.#pending.values()]));
    } catch {
      // No room there either. The changes stay in memory, and the status says that they are not saved.
    }
  }

  /** Stops retrying. The next queue of this name takes over from the copy. */
  close(): void {
    this.copyUnsaved();
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  async #write(): Promise<void> {
    const batch = [...this.#pending.values()];
    this.#isWriting = true;
    // A stalled attempt may yet succeed. Transactions run in order, so it cannot land on top of a later one.
    this.#after(STALL_MS, () => this.#fail("The browser's storage is not answering."));
    try {
      await this.#store(batch);
    } catch (error) {
      return this.#fail(error instanceof Error ? error.message : String(error));
    }
    this.#isWriting = false;
    clearTimeout(this.#timer);
    for (const change of batch)
      if (this.#pending.get(change.entity) === change) this.#pending.delete(change.entity);
    if (this.#pending.size > 0) return this.#isClosed ? undefined : this.#write();
    if (this.#hasCopy && !this.#isClosed) localStorage.removeItem(this.#key);
    this.#hasCopy = false;
    this.status = { kind: "saved" };
    this.#onStatus();
  }

  #fail(reason: string): void {
    if (this.#isClosed || this.#pending.size === 0) return;
    this.#isWriting = false;
    this.copyUnsaved();
    this.status = { kind: "failed", reason };
    this.#onStatus();
    reconnect();
    this.#after(RETRY_MS, () => void this.#write());
  }

  #after(delayMs: number, then: () => void): void {
    clearTimeout(this.#timer);
    if (!this.#isClosed) this.#timer = setTimeout(then, delayMs);
  }
}
