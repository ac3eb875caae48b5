import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import sirv from "sirv";
import type { Plugin } from "vite";

/** Libraries that fetch files by name while they run. Every browser that we support has wasm SIMD. */
const RUNTIMES = {
  face: { name: "@mediapipe/face_mesh", folder: ".", files: /^face_mesh\.|simd.*\.(js|wasm)$|packed_assets/ },
  hands: {
    name: "@mediapipe/hands",
    folder: ".",
    files: /^hands\.|simd.*\.(js|wasm)$|packed_assets|full\.tflite$/,
  },
  pose: {
    name: "@mediapipe/pose",
    folder: ".",
    files: /^pose(\.|_web)|simd.*\.(js|wasm)$|packed_assets|lite\.tflite$/,
  },
  tfjs: { name: "@tensorflow/tfjs-backend-wasm", folder: "dist", files: /wasm-simd\.wasm$/ },
};

/**
 * Serves those files from our own origin, under `runtimes/NAME-VERSION/`, so that a cached copy is never stale.
 * The app reads the folders from `RUNTIME_FOLDERS`.
 */
export function runtimeFiles(): Plugin {
  const runtimes = Object.entries(RUNTIMES).map(([id, { name, folder, files }]) => {
    const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`);
    const { version } = JSON.parse(readFileSync(manifest, "utf8")) as { version: string };
    return { id, files, from: join(dirname(manifest), folder), to: `runtimes/${id}-${version}/` };
  });
  return {
    name: "runtime-files",
    config: () => ({
      define: { RUNTIME_FOLDERS: Object.fromEntries(runtimes.map(({ id, to }) => [id, to])) },
    }),
    configureServer(server) {
      for (const { from, to } of runtimes) server.middlewares.use(`/${to}`, sirv(from, { dev: true }));
    },
    generateBundle() {
      for (const { from, to, files } of runtimes) {
        for (const file of readdirSync(from).filter((name) => files.test(name))) {
          this.emitFile({ type: "asset", fileName: to + file, source: readFileSync(join(from, file)) });
        }
      }
    },
  };
}
