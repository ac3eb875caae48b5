import fc from "fast-check";
import { expect, test } from "vitest";
import { adoptKey, enterKey, newKey, renewKey } from "./study-key";

test("a key is taken in any letter case and spacing, and refused with one character wrong", () => {
  fc.assert(
    fc.property(fc.constantFrom("", " ", "-", " – "), fc.nat(15), (separator, at) => {
      const key = newKey();
      expect(key.secret).toMatch(/^(\w{4}-){3}\w{4}$/);
      const keyring = { study: "s", keys: [{ check: key.check, isRetired: at % 2 === 0 }], held: [] };
      const typed = ` ${key.secret.toLowerCase().replaceAll("-", separator)}\n`;
      expect(enterKey(keyring, typed)).toMatchObject({ reach: "private", body: key });
      const wrong = key.secret.replaceAll("-", "").split("").with(at, "A").join("");
      expect(() => enterKey(keyring, wrong)).toThrow("not this study's key");
    }),
    { seed: 1 },
  );
});

test("only a key's check is shared", () => {
  const key = newKey();
  const shared = adoptKey(key).filter(({ reach }) => reach === "shared");
  expect(shared.map(({ body }) => body)).toEqual([{ check: key.check, isRetired: false }]);
});

test("giving up a lost key keeps its record, and makes a key only where none is left", () => {
  const [held, lost] = [newKey(), newKey()];
  const renewed = (...keys) =>
    renewKey({ study: "s", keys: keys.map(({ check }) => ({ check, isRetired: false })), held: [held] })
      .filter(({ reach }) => reach === "shared")
      .map(({ body }) => body);
  expect(renewed(held, lost)).toEqual([{ check: lost.check, isRetired: true }]);
  expect(renewed(lost)).toMatchObject([{ check: lost.check, isRetired: true }, { isRetired: false }]);
});
