/** What sync is doing. `logged-out` lasts until someone logs in; `offline` and `failed` are retried. */
export type Activity =
  | { kind: "connecting" | "idle" }
  | { kind: "receiving" | "sending"; done: number; total: number }
  | { kind: "logged-out"; reason: string | null }
  | { kind: "offline" | "failed"; reason: string };

/** A number of records that have the same thing wrong with them. */
export interface Trouble {
  reason: string;
  count: number;
}

export interface SyncStatus {
  activity: Activity;
  /** Changes on this device that wait to be sent. */
  unsent: number;
  /** Changes that the server refused. */
  heldBack: Trouble[];
  /** Documents on the server that this device could not take in. */
  setAside: Trouble[];
}

export const CONNECTING: SyncStatus = {
  activity: { kind: "connecting" },
  unsent: 0,
  heldBack: [],
  setAside: [],
};
