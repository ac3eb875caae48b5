import { expect, test } from "vitest";
import { readRecord } from "../store/reads";
import { loginKeyKind } from "../study/records/sync-state";
import { openLogin, sealLogin } from "./sealed-login";

const LOGIN = { url: "https://couch.example.org/a", name: "aa", password: "planted pässword" };

test("a sealed login opens for its own study and address alone, under a key that cannot be read out", async () => {
  const [sealed, again] = await Promise.all([sealLogin("s", LOGIN), sealLogin("s", LOGIN)]);
  expect(JSON.stringify(sealed)).not.toContain("planted");
  expect([await openLogin("s", sealed), await openLogin("s", again)]).toEqual([LOGIN, LOGIN]);
  expect(await openLogin("other", sealed)).toBeNull();
  expect(await openLogin("s", { ...sealed, url: "https://couch.example.org/b" })).toBeNull();
  const { key } = (await readRecord("s", loginKeyKind))!.body;
  await expect(crypto.subtle.exportKey("raw", key)).rejects.toThrow("not extractable");
});

test("a login that the first release kept still opens", async () => {
  expect(await openLogin("s", LOGIN)).toEqual(LOGIN);
});
