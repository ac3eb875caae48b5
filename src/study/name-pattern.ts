import { naturalKey } from "./ids";
import { isPrivateColumn } from "./private-columns";

const PART = /\{([^{}]*)\}|\*/g;
const MAX_PARTS = 8;
const COMMON_PATTERNS = [
  "{participant}_{trial}",
  "{participant}-{trial}",
  "{participant} {trial}",
  "{participant}/{trial}",
  "{participant}",
];

export interface NameParts {
  participant: string;
  /** Null where the pattern has no `{trial}`. */
  trial: string | null;
  attributes: Record<string, string>;
}

/**
 * A reader of file names, which gives null for one that does not fit. `{participant}`, `{trial}` and any other
 * `{column}` capture text, `*` skips some, and `/` reaches into the folders. The file's ending is ignored.
 */
export function nameReader(pattern: string): (path: string) => NameParts | null {
  const text = withoutEnding(pattern.trim()).replaceAll("\\", "/");
  const parts = [...text.matchAll(PART)];
  const fields = parts.flatMap(([, field]) => (field === undefined ? [] : naturalKey(field)));
  const literals = text.split(/\{[^{}]*\}|\*/);
  checkPattern(fields, literals);
  const source = literals.map((literal, index) => {
    const part = parts[index]?.[0];
    const escaped = literal.replaceAll(/[$()+.?[\\\]^|]/g, String.raw`\$&`);
    return escaped + (part === undefined ? "" : part === "*" ? "[^/]*?" : "([^/]+?)");
  });
  const expression = new RegExp(`(?:^|/)${source.join("")}$`, "i");
  return (path) => {
    const values = expression.exec(withoutEnding(path).normalize())?.slice(1);
    if (!values?.every((value) => value.trim())) return null;
    const {
      participant = "",
      trial,
      ...attributes
    } = Object.fromEntries(fields.map((field, index) => [field, values[index]?.trim() ?? ""]));
    return { participant, trial: trial === undefined ? null : trialName(trial), attributes };
  };
}

/** The first common pattern that fits most of these names. */
export function guessPattern(paths: readonly string[]): string {
  const sample = paths.slice(0, 200);
  const fits = (pattern: string): boolean => sample.filter(nameReader(pattern)).length > sample.length / 2;
  return COMMON_PATTERNS.find(fits) ?? "{participant}_{trial}";
}

/** "07", "trial 7", "T07" and a spreadsheet's "7.0" are all trial 7. */
export function trialName(text: string): string {
  return /^(?:t|trial)?[-_ ]?0*(\d+)(?:\.0)?$/i.exec(text.trim())?.[1] ?? text.trim();
}

export function withoutEnding(path: string): string {
  return path.replace(/\.(mp4|m4v|mov|qt|webm|mkv|mts|m2ts|ts|ogv|avi)$/i, "");
}

function checkPattern(fields: string[], literals: string[]): void {
  if (literals.some((literal) => /[{}]/.test(literal))) throw new Error("A curly bracket has no partner.");
  if (!fields.includes("participant")) throw new Error("The pattern needs {participant}.");
  if (fields.includes("")) throw new Error("Put a name between the curly brackets, or use * to skip text.");
  const repeated = fields.find((field, index) => fields.indexOf(field) !== index);
  if (repeated) throw new Error(`The pattern has {${repeated}} twice.`);
  if (literals.slice(1, -1).includes("")) {
    throw new Error(
      "Two parts touch, so it is unclear where one ends. Put the text that separates them between.",
    );
  }
  if (literals.length - 1 > MAX_PARTS) throw new Error(`A pattern can have at most ${MAX_PARTS} parts.`);
  const identifying = fields.find((field) => isPrivateColumn(field, []));
  if (identifying)
    throw new Error(`{${identifying}} would put private text into the study. Use * to skip it.`);
}
