/** Set at build time by scripts/runtime-files.ts. */
declare const RUNTIME_FOLDERS: Runtimes;

/** The folder that holds each library's wasm and model files. */
export type Runtimes = Record<"face" | "hands" | "pose" | "tfjs", string>;

/** For the page to call, because a worker does not know where the app's root is. */
export function runtimeUrls(): Runtimes {
  const url = (id: keyof Runtimes): string => new URL(RUNTIME_FOLDERS[id], document.baseURI).href;
  return { face: url("face"), hands: url("hands"), pose: url("pose"), tfjs: url("tfjs") };
}
