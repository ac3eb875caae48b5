import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { fingerprintOf } from "./fingerprint";

test("the recipe stays what stored studies were made with", async () => {
  const expected = createHash("sha256").update("5:video").digest("hex").slice(0, 32);
  expect(await fingerprintOf(new Blob(["video"]))).toBe(expected);
  expect(await fingerprintOf(new Blob([new Uint8Array(9e6).map((_, index) => index % 251)]))).toBe(
    "35e91d752d180b63a7368499b78adec4",
  );
});

test("large files differ by their size, their first or last byte, or a fifteenth of their content", async () => {
  const changed = (from: number, to: number) => new Blob([new Uint8Array(9e6).fill(1, from, to)]);
  const files = [
    changed(0, 0),
    changed(0, 1),
    changed(9e6 - 1, 9e6),
    changed(4e6, 4.6e6),
    new Blob([new Uint8Array(9e6 + 1)]),
  ];
  expect(new Set(await Promise.all(files.map(fingerprintOf))).size).toBe(files.length);
});
