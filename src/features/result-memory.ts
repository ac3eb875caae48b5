// MediaPipe copies each result to its WebAssembly heap, hands out a view of the copy, and never frees it: 8 kB for each
// face in each picture, or 300 MB in an hour of the camera. Every result leaves through one list's `get`.

interface Handle {
  isDeleted: () => boolean;
  delete: () => void;
}

/** The part of a solution's Emscripten module that is used here. */
export interface WasmModule {
  Uint8BlobList: { prototype: { get: (index: number) => Uint8Array | Handle | undefined } };
  _free: (address: number) => void;
}

/** Notes what the module hands out from now on. The function frees all of it, so call that once the results are parsed. */
export function trackResults(module: WasmModule): () => void {
  // A view forgets its address when the heap grows.
  const addresses = new Set<number>();
  const handles = new Set<Handle>();
  const { prototype } = module.Uint8BlobList;
  const { get } = prototype;
  prototype.get = function (index) {
    const result = get.call(this, index);
    if (result instanceof Uint8Array) addresses.add(result.byteOffset);
    else if (result) handles.add(result);
    return result;
  };
  return () => {
    for (const address of addresses) module._free(address);
    for (const handle of handles) if (!handle.isDeleted()) handle.delete();
    addresses.clear();
    handles.clear();
  };
}
