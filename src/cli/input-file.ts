import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";

/** A command's input, read as it is needed. */
export async function inputFile(path: string): Promise<Blob> {
  const found = await stat(path).catch(() => null);
  if (!found) throw new Error(`There is no file "${path}".`);
  if (!found.isFile()) throw new Error(`"${path}" is not a file.`);
  return openAsBlob(path);
}
