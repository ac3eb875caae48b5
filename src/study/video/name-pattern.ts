import { looksLikeCode } from "../child-codes";
import { naturalKey } from "../ids";
import { isPrivateColumn } from "../private-columns";

const PART = /\{([^{}]*)\}|\*/g;
const MAX_PARTS = 8;
const NUMBER = String.raw`(?:t|trial)?[-_ ]?\d{1,4}`;
const SEPARATORS = ["_", "-", " "];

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
  const expression = (trialSource: string): RegExp => {
    const source = literals.map((literal, index) => {
      const [part, field] = parts[index] ?? [];
      const escaped = literal.normalize().replaceAll(/[$()+.?[\\\]^|]/g, String.raw`\$&`);
      if (field === undefined) return escaped + (part ? "[^/]*?" : "");
      return `${escaped}(${naturalKey(field) === "trial" ? trialSource : "[^/]+?"})`;
    });
    return new RegExp(`(?:^|/)${source.join("")}$`, "i");
  };
  const [anyTrial, numberedTrial] = [expression("[^/]+?"), expression(NUMBER)];
  return (path) => {
    const name = withoutEnding(path).normalize();
    const shortest = anyTrial.exec(name)?.slice(1);
    // In "first_last_3", the surname belongs to the participant and not to the trial.
    const isCode = looksLikeCode(shortest?.[fields.indexOf("participant")] ?? "");
    const values = isCode ? shortest : (numberedTrial.exec(name)?.slice(1) ?? shortest);
    if (!values?.every((value) => value.trim())) return null;
    const {
      participant = "",
      trial,
      ...attributes
    } = Object.fromEntries(fields.map((field, index) => [field, values[index]?.trim() ?? ""]));
    return { participant, trial: trial === undefined ? null : trialName(trial), attributes };
  };
}

/** The first common pattern that fits most of these names. It never shares a word of a name: its trials are numbers. */
export function guessPattern(paths: readonly string[]): string {
  const sample = paths.slice(0, 200);
  const fits = (pattern: string, needsCode: boolean): boolean => {
    const fitting = sample
      .map(nameReader(pattern))
      .filter(
        (parts) =>
          parts && /^\d{1,4}$/.test(parts.trial ?? "1") && (!needsCode || looksLikeCode(parts.participant)),
      );
    return fitting.length > sample.length / 2;
  };
  // In "name/t01" and "name/1", what looks like a study code is the trial: every folder has one.
  const stems = sample.map((path) => withoutEnding(path).replace(/.*\//, ""));
  const isByFolder = new Set(stems).size < stems.length || stems.every((stem) => /^t(rial)?\d/i.test(stem));
  if (isByFolder && fits("{participant}/{trial}", false)) return "{participant}/{trial}";
  const plain = [...SEPARATORS, "/"].map((separator) => `{participant}${separator}{trial}`);
  const skipping = [
    ...SEPARATORS.map((separator) => `{participant}${separator}*${separator}{trial}`),
    "{participant}",
    ...[...SEPARATORS, "/"].map((separator) => `{participant}${separator}*`),
  ];
  // "P01_easy_3" is trial 3 of P01, but skipping the middle of "first_last_3" would merge two children.
  return (
    [...plain, ...skipping].find((it) => fits(it, true)) ??
    plain.find((it) => fits(it, false)) ??
    "{participant}"
  );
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
