import { base64 } from "@scure/base";
import { commit } from "../store/commit";
import { readRecord } from "../store/reads";
import { write } from "../store/transaction";
import { type KeptLogin, type Login, loginKeyKind } from "../study/records/sync-state";

const NONCE_BYTES = 12;

/** Encrypts the password with a key that the browser will use but not hand out. */
export async function sealLogin(study: string, { url, name, password }: Login): Promise<KeptLogin> {
  const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = new TextEncoder().encode(password);
  const cipher = await crypto.subtle.encrypt(algorithm(nonce, url), await keyOf(study), plain);
  return { url, name, sealed: base64.encode(Uint8Array.of(...nonce, ...new Uint8Array(cipher))) };
}

/** Null where the key has gone, as when the study was deleted and imported again. */
export async function openLogin(study: string, kept: KeptLogin): Promise<Login | null> {
  if ("password" in kept) return kept;
  const { url, name, sealed } = kept;
  const bytes = new Uint8Array(base64.decode(sealed));
  return crypto.subtle
    .decrypt(algorithm(bytes.subarray(0, NONCE_BYTES), url), await keyOf(study), bytes.subarray(NONCE_BYTES))
    .then(
      (plain) => ({ url, name, password: new TextDecoder().decode(plain) }),
      () => null,
    );
}

/** The address is authenticated with the password, so a changed address cannot draw it out. */
function algorithm(iv: Uint8Array<ArrayBuffer>, url: string): AesGcmParams {
  return { name: "AES-GCM", iv, additionalData: new TextEncoder().encode(url) };
}

async function keyOf(study: string): Promise<CryptoKey> {
  // Made beforehand, because awaiting Web Crypto would end the transaction.
  const key = await crypto.subtle.generateKey({ name: "AES-GCM", length: 256 }, false, [
    "encrypt",
    "decrypt",
  ]);
  return write(async () => {
    const known = await readRecord(study, loginKeyKind);
    if (!known) await commit({ study, author: null }, [loginKeyKind.put({ key })]);
    return known?.body.key ?? key;
  });
}
