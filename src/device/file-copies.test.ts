import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { openForWriting } from "./file-copies";

setFlagsFromString("--expose-gc");

/** A weak reference holds until the end of the turn that made or read it. */
async function collectGarbage() {
  await nextTurn();
  runInNewContext("gc")();
}

test("a file's handle outlives a garbage collection while it opens, and no longer", async () => {
  let handle;
  const folder = {
    // As in Chromium, only the handle knows how to answer.
    async getFileHandle() {
      const made = { createSyncAccessHandle: () => new Promise((answer) => Object.assign(made, { answer })) };
      handle = new WeakRef(made);
      return made;
    },
  };
  const opening = openForWriting(folder, "clip");
  await collectGarbage();
  expect(handle.deref()).toBeDefined();
  handle.deref().answer("access");
  expect(await opening).toBe("access");
  await collectGarbage();
  expect(handle.deref()).toBeUndefined();
});
