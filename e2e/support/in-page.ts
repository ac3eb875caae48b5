import { fileURLToPath } from "node:url";
import type { JSHandle, Page } from "@playwright/test";
import { build, type Rolldown } from "vite";
import { assemblyScript } from "../../scripts/assembly-script";

const bundles = new Map<string, Promise<string>>();

/** Bundles a TypeScript module with its imports and loads it in the page. The handle holds its exports. */
export async function loadInPage<Module>(page: Page, module: URL): Promise<JSHandle<Module>> {
  const entry = fileURLToPath(module);
  const code = bundles.get(entry) ?? bundle(entry);
  bundles.set(entry, code);
  // mediabunny logs an error where it finds another copy's mark, and a test's copy is meant to be a second one.
  return page.evaluateHandle<Module>(`(() => {
    const mark = Symbol.for("mediabunny loaded");
    const before = globalThis[mark];
    delete globalThis[mark];
    const loaded = (() => { ${await code}; return inPage; })();
    globalThis[mark] = before;
    return loaded;
  })()`);
}

/** Runs one export of a module in the page. Arguments and result are plain data or typed arrays. */
export async function runInPage<Result>(
  page: Page,
  module: URL,
  name: string,
  ...args: unknown[]
): Promise<Result> {
  const exports = await loadInPage<Record<string, (...args: unknown[]) => Result>>(page, module);
  try {
    return await exports.evaluate((loaded, call) => loaded[call.name]!(...call.args), { name, args });
  } finally {
    await exports.dispose();
  }
}

async function bundle(entry: string): Promise<string> {
  const [built] = (await build({
    configFile: false,
    logLevel: "error",
    plugins: [assemblyScript()],
    publicDir: false,
    build: { write: false, minify: false, lib: { entry, name: "inPage", formats: ["iife"] } },
  })) as Rolldown.RolldownOutput[];
  return built!.output[0].code;
}
