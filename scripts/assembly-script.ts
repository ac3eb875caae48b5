import { readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Plugin } from "vite";

const QUERY = "?wasm";
/** No runtime and no memory of its own, so that a module can work in TensorFlow.js's. */
const OPTIONS = [
  "-O3",
  "--enable",
  "simd",
  "--runtime",
  "stub",
  "--importMemory",
  "--noExportMemory",
  "--noAssert",
  // It takes a vector that one file exports to another for one that JavaScript will see.
  "--disableWarning",
  "112",
];

/** `import { bytes } from "./file.ts?wasm"` compiles AssemblyScript. The bytes are inlined, so Node needs no file for them. */
export function assemblyScript(): Plugin {
  return {
    name: "assembly-script",
    enforce: "pre",
    load: {
      filter: { id: /\.ts\?wasm$/ },
      async handler(id) {
        const entry = id.slice(0, -QUERY.length);
        for (const file of readdirSync(dirname(entry))) this.addWatchFile(join(dirname(entry), file));
        return `export const bytes = new Uint8Array([${(await compile(entry)).join()}]);`;
      },
    },
  };
}

async function compile(entry: string): Promise<Uint8Array> {
  // Imported here because it takes most of a second, which a run that needs no kernels should not pay.
  const { main } = await import("assemblyscript/asc");
  let bytes = new Uint8Array();
  const { error } = await main([relative(".", entry), "--outFile", "out.wasm", ...OPTIONS], {
    stderr: process.stderr,
    writeFile: (_, contents) => void (bytes = new Uint8Array(contents as Uint8Array)),
  });
  if (error) throw new Error(`${entry} did not compile.`, { cause: error });
  return bytes;
}
