import { expose } from "comlink";
import { isEncrypted } from "../../../formats/bundle";
import { decrypt } from "../../../formats/encryption";
import { pack } from "./bundle-packing";
import { type BundlePreview, preview, unpack } from "./bundle-unpacking";

const api = {
  pack,
  unpack,
  decrypt,
  /** Null while the bundle is still encrypted. */
  async preview(file: Blob, onProgress: (share: number) => void): Promise<BundlePreview | null> {
    return (await isEncrypted(file)) ? null : preview(file, onProgress);
  },
};

export type BundleWorker = typeof api;

expose(api);
