import { naturalKey } from "../ids";
import type { Codebook, Cue, Pass } from "../records/codebook";
import type { CodebookDraft } from "../records/codebook-draft";
import { everyCue } from "../versions";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export function draftOf({ version, cues, label }: Codebook): CodebookDraft {
  const levels = label.levels.map((level) => ({ ...level, value: String(level.value) }));
  return { basedOn: version, cues, labelName: label.name, levels };
}

export function blankCue(draft: CodebookDraft, pass: Pass): CodebookDraft["cues"][number] {
  return { id: null, name: "", definition: "", key: freeKey(draft.cues), pass, examples: [] };
}

/** One version, by default the one in use. Where two devices each saved it, it has the cues and levels of both. */
export function codebookVersion(
  codebooks: readonly Codebook[],
  version = Math.max(...codebooks.map((codebook) => codebook.version)),
): Codebook {
  const saved = codebooks.filter((codebook) => codebook.version === version);
  if (saved.length === 1) return saved[0] as Codebook;
  const { cues, label } = everyCue(saved.length > 0 ? saved : codebooks);
  const keyed: Cue[] = [];
  for (const cue of cues) {
    keyed.push(
      keyed.some(({ key }) => key === cue.key) ? { ...cue, key: freeKey([...cues, ...keyed]) } : cue,
    );
  }
  return {
    version,
    cues: keyed,
    label: { ...label, levels: label.levels.toSorted((a, b) => a.value - b.value) },
  };
}

function freeKey(cues: readonly { key: string }[]): string {
  return LETTERS.split("").find((letter) => !cues.some(({ key }) => key === letter)) ?? "";
}

/** What stands in the way of saving, in the user's words. */
export function draftProblems({ cues, labelName, levels }: CodebookDraft): string[] {
  const values = levels.map(({ value }) => numberIn(value));
  return [
    cues.some(({ name }) => !name.trim()) && "Every cue needs a name.",
    ...repeated(cues.map(({ name }) => name)).map((name) => `Two cues are called “${name}”.`),
    ...cues.map(
      ({ key, name }) => !/^\p{L}$/u.test(key) && `${name.trim() || "A cue"} needs one letter as its key.`,
    ),
    ...repeated(cues.map(({ key }) => key)).map((key) => `Two cues have the key ${key.toUpperCase()}.`),
    !labelName.trim() && "The overall label needs a name.",
    levels.some(({ name }) => !name.trim()) && "Every level needs a name.",
    ...repeated(levels.map(({ name }) => name)).map((name) => `Two levels are called “${name}”.`),
    !values.every((value, index) => Number.isFinite(value) && value > (values[index - 1] ?? -Infinity)) &&
      "The levels' values must be numbers that rise from the first to the last.",
  ].filter((problem) => problem !== false);
}

/**
 * The draft as the next version. Labels may cite the current one on a machine that this one has never heard from, so
 * no version is ever changed. A cue or level keeps its id, and a new one never takes an id that has been used.
 */
export function nextCodebook(draft: CodebookDraft, earlier: readonly Codebook[]): Codebook {
  const [problem] = draftProblems(draft);
  if (problem) throw new Error(problem);
  const cueId = idGiver([...earlier.flatMap(({ cues }) => cues), ...draft.cues]);
  const levelId = idGiver([...earlier.flatMap(({ label }) => label.levels), ...draft.levels]);
  const tidy = ({ name, definition }: { name: string; definition: string }) => ({
    name: name.trim(),
    definition: definition.trim(),
  });
  return {
    version: Math.max(...earlier.map(({ version }) => version)) + 1,
    cues: draft.cues.map((cue) => ({ ...cue, ...tidy(cue), id: cue.id ?? cueId(cue.name) })),
    label: {
      name: draft.labelName.trim(),
      levels: draft.levels.map((level) => ({
        ...tidy(level),
        id: level.id ?? levelId(level.name),
        value: numberIn(level.value),
      })),
    },
  };
}

function idGiver(existing: readonly { id: string | null }[]): (name: string) => string {
  const taken = new Set(existing.map(({ id }) => id));
  return (name) => {
    const stem =
      naturalKey(name)
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "code";
    let id = stem;
    // Ids are keys of a label's marks, where "constructor" would already seem to be there.
    for (let number = 2; taken.has(id) || id in {}; number++) id = `${stem}-${number}`;
    taken.add(id);
    return id;
  };
}

function repeated(texts: readonly string[]): string[] {
  const keys = texts.map(naturalKey);
  return [...new Set(texts.filter((text, index) => text.trim() && keys.indexOf(naturalKey(text)) !== index))];
}

function numberIn(text: string): number {
  return text.trim() ? Number(text.replace(",", ".")) : NaN;
}
