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
const login = z.object({ url: z.string(), name: z.string(), password: z.string() });
/** `sealed` is the password under the study's `loginKeyKind`, in Base64 after its nonce. */
const sealedLogin = z.object({ url: z.string(), name: z.string(), sealed: z.string() });

export type Login = z.infer<typeof login>;
/** The first release kept a login as it was typed. It is sealed when it is next used. */
export type KeptLogin = z.infer<typeof sealedLogin> | Login;

/** Stored only where the user has asked to stay logged in. */
export const loginKind = new RecordKind<KeptLogin>({
  name: "sync-login",
  version: 1,
  reach: "local",
  schema: z.union([sealedLogin, login]),
  key: () => [],
});

export const loginKeyKind = new RecordKind({
  name: "sync-login-key",
  version: 1,
  reach: "local",
  schema: z.object({ key: z.custom<CryptoKey>() }),
  key: () => [],
});
