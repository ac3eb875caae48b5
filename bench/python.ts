import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

/** CUEBOOK_PYTHON, or else python3, once it has imported `module`. `condaPackage` is where to get that module. */
export function pythonWith(module: string, condaPackage: string): string {
  const python = process.env.CUEBOOK_PYTHON ?? "python3";
  if (spawnSync(python, ["-c", `import ${module}`]).status === 0) return python;
  throw new Error(
    `This benchmark's baseline needs a Python with ${module}, and ${python} is not one. Make one with\n` +
      `  micromamba create -y -p /tmp/cuebook-python -c conda-forge python=3.12 numpy ${condaPackage}\n` +
      "and set CUEBOOK_PYTHON=/tmp/cuebook-python/bin/python.",
  );
}

/** Runs a script in this folder that needs scikit-learn and pandas, and parses the JSON that it prints. */
export async function runPython<Result>(script: string, args: readonly string[]): Promise<Result> {
  const python = pythonWith("sklearn, pandas", "scikit-learn pandas");
  const { stdout } = await promisify(execFile)(python, [join(import.meta.dirname, script), ...args], {
    maxBuffer: 1e8,
  });
  return JSON.parse(stdout) as Result;
}
