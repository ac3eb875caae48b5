import * as z from "zod";
import { momentSchema } from "../../study/records/lesson";
import { capitalised, timecode } from "../../ui/wording";

export interface ConflictField {
  name: string;
  /** One for each version. Empty where that version has none. */
  values: string[];
}

type Namer = (id: string) => string;
type Leaf = [path: string[], value: string];

/** The coding screens' words for keys and values. A key with no word only groups others that name themselves. */
const KEY_WORDS = new Map([
  ["marks", ""],
  ["codes", ""],
  ["attributes", ""],
  ["level", "overall label"],
  ["events", "timed events"],
  ["original", "when the lesson ended"],
  ["assisted", "saw a model's suggestions"],
]);
const VALUE_WORDS = new Map([["cannot-see", "cannot see or hear"]]);

const timedList = z.array(
  z.object({
    onsetMs: z.number(),
    offsetMs: z.number(),
    cue: z.string().optional(),
    speaker: z.string().optional(),
    text: z.string().optional(),
  }),
);

/** What differs between versions of a record, in words. A null body is a deletion. */
export function differingFields(bodies: readonly unknown[], nameOf: Namer): ConflictField[] {
  const versions = bodies.map(
    (body) => new Map(leaves(body, [], nameOf).map(([path, value]) => [JSON.stringify(path), value])),
  );
  const fields = [...new Set(versions.flatMap((version) => [...version.keys()]))]
    .map((path) => ({
      name: fieldName(JSON.parse(path) as string[], nameOf),
      values: versions.map((version) => version.get(path) ?? ""),
    }))
    .filter(({ values }) => new Set(values).size > 1);
  if (!bodies.includes(null)) return fields;
  return [{ name: "Deleted", values: bodies.map((body) => (body === null ? "Yes" : "No")) }, ...fields];
}

export function inWords(name: string): string {
  return name.replaceAll(/(?<=[a-z])(?=[A-Z])|-/g, " ").toLowerCase();
}

function fieldName(path: string[], nameOf: Namer): string {
  const words = path.map((key) => KEY_WORDS.get(key) ?? (nameOf(key) === key ? inWords(key) : nameOf(key)));
  return capitalised(words.filter(Boolean).join(" › "));
}

function leaves(value: unknown, path: string[], nameOf: Namer): Leaf[] {
  if (value === null || value === undefined) return [];
  if (typeof value === "boolean") return [[path, value ? "Yes" : "No"]];
  if (typeof value === "string") return [[path, VALUE_WORDS.get(value) ?? nameOf(value)]];
  if (typeof value !== "object") return [[path, JSON.stringify(value)]];

  const moment = momentSchema.safeParse(value).data;
  if (moment) return [[path, new Date(moment.wallMs).toLocaleString()]];
  const timed = timedList.safeParse(value).data;
  if (timed) {
    const lines = timed.map(({ onsetMs, offsetMs, cue, speaker, text }) => {
      const what = cue === undefined ? `${speaker}: “${text}”` : nameOf(cue);
      return `${timecode(onsetMs)} to ${timecode(offsetMs)} ${what}`;
    });
    return [[path, lines.sort().join("\n")]];
  }
  return Object.entries(value).flatMap(([key, child]) =>
    leaves(child, [...path, Array.isArray(value) ? String(Number(key) + 1) : key], nameOf),
  );
}
