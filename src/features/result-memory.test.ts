import { expect, test, vi } from "vitest";
import { trackResults } from "./result-memory";

test("each result is freed once and only when asked, even if the heap has grown since", () => {
  const heap = new WebAssembly.Memory({ initial: 1 });
  const [texture, deletedList] = [false, true].map((is) => ({ isDeleted: () => is, delete: vi.fn() }));
  const results = [new Uint8Array(heap.buffer, 64, 8), texture, deletedList, undefined];
  const module = { Uint8BlobList: { prototype: { get: (index) => results[index] } }, _free: vi.fn() };
  const freeResults = trackResults(module);
  const list = Object.create(module.Uint8BlobList.prototype);
  for (const index of [0, 0, 1, 2, 3]) expect(list.get(index)).toBe(results[index]);
  heap.grow(1);
  expect(module._free).not.toHaveBeenCalled();
  freeResults();
  freeResults();
  expect(module._free.mock.calls).toEqual([[64]]);
  expect(texture.delete).toHaveBeenCalledOnce();
  expect(deletedList.delete).not.toHaveBeenCalled();
});
