import fc from "fast-check";
import { expect, test } from "vitest";
import { adoptKey, enterKey, newKey } from "./study-key";

test("a key is taken in any letter case and spacing, and refused with one character wrong", () => {
  fc.assert(
    fc.property(fc.constantFrom("", " ", "-", " – "), fc.nat(15), (separator, at) => {
      const key = newKey();
      expect(key.secret).toMatch(/^(\w{4}-){3}\w{4}$/);
      const typed = ` ${key.secret.toLowerCase().replaceAll("-", separator)}\n`;
      expect(enterKey(typed, key.check)).toMatchObject({ reach: "private", body: key });
      const wrong = key.secret.replaceAll("-", "").split("").with(at, "A").join("");
      expect(() => enterKey(wrong, key.check)).toThrow("not this study's key");
    }),
    { seed: 1 },
  );
});

test("only a key's check is shared", () => {
  const key = newKey();
  const shared = adoptKey(key).filter(({ reach }) => reach === "shared");
  expect(shared.map(({ body }) => body)).toEqual([{ check: key.check }]);
});
