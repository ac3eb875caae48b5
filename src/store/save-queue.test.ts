import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Change } from "../study/record-kind";
import { SaveQueue, unsavedChanges } from "./save-queue";

const change = (entity: number, body: number) => ({ entity: `row/${entity}/`, body }) as Change;
const latest = (changes: Change[]) => new Map(changes.map(({ entity, body }) => [entity, body]));

beforeEach(() => {
  const items = new Map<string, string>();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
  });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("through failed and hung writes, it says saved only when everything is stored, and gets there", async () => {
  const attempts = fc.array(fc.constantFrom("works", "fails", "hangs"), { maxLength: 12 });
  const taps = fc.array(fc.record({ row: fc.nat(3), thenMs: fc.nat(7000) }), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(attempts, taps, async (outcomes, steps) => {
      const [added, stored]: [Change[], Change[]] = [[], []];
      let attempt = 0;
      const store = async (changes: Change[]) => {
        const outcome = outcomes[attempt++];
        await new Promise((resolve) => outcome === "hangs" || setTimeout(resolve, 50));
        if (outcome === "fails") throw new Error("No.");
        stored.push(...changes);
      };
      const queue = new SaveQueue("lesson", store, () => {});
      for (const [index, { row, thenMs }] of steps.entries()) {
        added.push(change(row, index));
        queue.add(added.slice(-1));
        await vi.advanceTimersByTimeAsync(thenMs);
        if (queue.status.kind === "saved") expect(latest(stored)).toEqual(latest(added));
        if (queue.status.kind === "failed")
          expect(latest([...stored, ...unsavedChanges("lesson")])).toEqual(latest(added));
      }
      await vi.runAllTimersAsync();
      expect([queue.status.kind, latest(stored), unsavedChanges("lesson")]).toEqual([
        "saved",
        latest(added),
        [],
      ]);
    }),
  );
});
