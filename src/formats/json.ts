import type * as z from "zod";
import { DEEPEST_NESTING, tooDeep } from "./limits";

/** Parses JSON of a known shape. `what` names the shape in an error, as in "a BORIS project". */
export function readJson<Value>(text: string, schema: z.ZodType<Value>, what: string): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`The file is cut short or damaged: ${(error as Error).message}`, { cause: error });
  }
  checkDepth(json, 1);
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Error(`The file is not ${what}. At ${issue?.path.join(" > ") || "its top"}: ${issue?.message}.`);
}

function checkDepth(value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > DEEPEST_NESTING) throw tooDeep();
  for (const child of Array.isArray(value) ? value : Object.values(value)) checkDepth(child, depth + 1);
}
