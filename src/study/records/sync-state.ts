import * as z from "zod";
import { RecordKind } from "../record-kind";

const checkpoint = z.object({
  /** How far this device has read the server's changes. */
  since: z.string(),
  /** Names the counter that this device keeps on the server, and gives the last value that it wrote there. */
  counter: z.string(),
  count: z.int(),
});

export type Checkpoint = z.infer<typeof checkpoint>;

export const checkpointKind = new RecordKind({
  name: "sync-checkpoint",
  version: 1,
  reach: "local",
  schema: checkpoint,
  key: () => [],
});

/** A document on the server that this device could not take in. */
const setAside = z.object({ id: z.string(), reason: z.string() });

export const setAsideKind = new RecordKind({
  name: "sync-set-aside",
  version: 1,
  reach: "local",
  schema: setAside,
  key: ({ id }) => [id],
});

/** It names its database, so that it can never be sent to another. */
export const loginSchema = z.object({ url: z.string(), name: z.string(), password: z.string() });

export type Login = z.infer<typeof loginSchema>;

/** Stored only where the user has asked to stay logged in. */
export const loginKind = new RecordKind({
  name: "sync-login",
  version: 1,
  reach: "local",
  schema: loginSchema,
  key: () => [],
});
