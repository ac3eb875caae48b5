import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { pythonWith } from "./python";

/** Runs a script in this folder that needs scikit-learn and pandas, and parses the JSON that it prints. */
export async function runPython<Result>(script: string, args: readonly string[]): Promise<Result> {
  const python = pythonWith("sklearn, pandas", "scikit-learn pandas");
  const { stdout } = await promisify(execFile)(python, [join(import.meta.dirname, script), ...args], {
    maxBuffer: 1e8,
  });
  return JSON.parse(stdout) as Result;
}
