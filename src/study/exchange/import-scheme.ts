import { derivedId } from "../ids";
import { isMissing } from "../missing";
import { type Code, type Dimension, type Scheme, UNSURE } from "../records/scheme";
import { everyDimension, latestScheme } from "../versions";
import { type ChoiceGroup, type ImportChoices, LEAVE_OUT, wordKey } from "./import-choices";

const NEW = "new";
/** Past this a column holds free text, not codes. */
const MOST_CODES = 60;

/** Other labs' words for the preset codes. "CON" is not here: it is confusion in some labs and concentration in others. */
const OTHER_NAMES: Record<string, string[]> = {
  "engaged-concentration": ["concentrating", "concentration", "engaged", "flow", "flo"],
  confused: ["confusion"],
  bored: ["boredom"],
  frustrated: ["frustration"],
  surprised: ["surprise"],
  anxious: ["anxiety"],
  delighted: ["delight"],
  "on-task-conversation": ["ontaskconv"],
  "gaming-the-system": ["gaming"],
};

/** Finds a file's dimensions and codes in a classroom study's scheme, which grows by those that it lacks. */
export class ImportedScheme {
  readonly #before: Scheme;
  readonly #former: Dimension[];
  readonly #choices: ImportChoices;
  readonly #dimensions: Dimension[];
  readonly #dimensionGroup: ChoiceGroup;
  readonly #targets = new Map<
    string,
    { dimension: Dimension; group: ChoiceGroup; added: Map<string, string> }
  >();

  constructor(schemes: readonly Scheme[], choices: ImportChoices) {
    const scheme = latestScheme(schemes);
    this.#former = everyDimension(schemes);
    this.#before = scheme;
    this.#choices = choices;
    this.#dimensions = structuredClone(scheme.dimensions);
    const answers = [...optionsFor(scheme.dimensions), { value: NEW, label: "A new dimension" }, LEAVE_OUT];
    this.#dimensionGroup = { id: "dimensions", title: "Dimensions", answers };
  }

  /** The ids for a file's words, or null where they hold no code or are left out. */
  find(dimensionWord: string, codeWord: string): { dimension: string; code: string } | null {
    const chosen = this.#choices.choose(this.#dimensionGroup, dimensionWord, () => {
      return findDimension(this.#before.dimensions, dimensionWord)?.id ?? NEW;
    });
    if (chosen === LEAVE_OUT.value || isMissing(codeWord)) return null;
    const { dimension, group, added } = this.#target(dimensionWord, chosen);
    const code = this.#choices.choose(group, codeWord, () => {
      const before = this.#before.dimensions.find(({ id }) => id === dimension.id);
      return wordKey(codeWord) === UNSURE ? UNSURE : (findCode(before?.codes ?? [], codeWord)?.id ?? NEW);
    });
    if (code === LEAVE_OUT.value) return null;
    if (code === NEW && !added.has(codeWord)) added.set(codeWord, addCode(dimension, codeWord, this.#former));
    return { dimension: dimension.id, code: code === NEW ? (added.get(codeWord) as string) : code };
  }

  /** The scheme that the imported observations cite: a new version if it has grown. */
  get scheme(): Scheme {
    const dimensions = this.#dimensions.filter(({ codes }) => codes.length > 0);
    return this.hasGrown ? { version: this.#before.version + 1, dimensions } : this.#before;
  }

  get hasGrown(): boolean {
    return countCodes(this.#dimensions) > countCodes(this.#before.dimensions);
  }

  /** A dimension that has grown so far that it must hold free text. */
  get overgrown(): Dimension | undefined {
    return this.#dimensions.find(({ codes }) => codes.length > MOST_CODES);
  }

  #target(word: string, chosen: string) {
    let target = this.#targets.get(word);
    if (!target) {
      const id = chosen === NEW ? dimensionId(word, this.#former) : chosen;
      let dimension = this.#dimensions.find((each) => each.id === id);
      if (!dimension) this.#dimensions.push((dimension = { id, name: word || "Code", codes: [] }));
      const answers = [
        ...optionsFor(dimension.codes),
        { value: UNSURE, label: "? (could not judge)" },
        { value: NEW, label: "A new code" },
        LEAVE_OUT,
      ];
      target = {
        dimension,
        group: { id: `codes ${word}`, title: `Codes of “${word}”`, answers },
        added: new Map(),
      };
      this.#targets.set(word, target);
    }
    return target;
  }
}

/** The next version of a scheme, with the named dimensions holding just these codes. Known codes keep their ids. */
export function withCodeLists(
  schemes: readonly Scheme[],
  lists: readonly { dimension: string; codes: string[] }[],
): Scheme {
  const [scheme, former] = [latestScheme(schemes), everyDimension(schemes)];
  const dimensions = [...scheme.dimensions];
  for (const list of lists) {
    const before = findDimension(dimensions, list.dimension);
    const dimension = {
      id: dimensionId(list.dimension, former),
      name: list.dimension,
      ...before,
      codes: [] as Code[],
    };
    for (const word of list.codes.filter((code) => code !== UNSURE)) {
      const known = findCode(before?.codes ?? [], word);
      if (known && !dimension.codes.includes(known)) dimension.codes.push(known);
      else addCode(dimension, word, former);
    }
    if (dimension.codes.length > 0)
      dimensions.splice(before ? dimensions.indexOf(before) : dimensions.length, 1, dimension);
  }
  return { version: scheme.version + 1, dimensions };
}

function findDimension(dimensions: readonly Dimension[], word: string): Dimension | undefined {
  return dimensions.find(({ name }) => wordKey(name) === wordKey(word));
}

function findCode(codes: readonly Code[], word: string): Code | undefined {
  const key = wordKey(word);
  const otherNames = new Map(Object.entries(OTHER_NAMES));
  return (
    codes.find(({ name }) => wordKey(name) === key) ??
    // The short label of 1.25 is 1.2, which is another number.
    codes.find(
      ({ id, name, short }) =>
        (wordKey(short) === key && Number.isNaN(Number(name))) || otherNames.get(id)?.includes(key),
    )
  );
}

// What an earlier version had takes its id back, or results would count it as two.

function dimensionId(word: string, former: readonly Dimension[]): string {
  return findDimension(former, word)?.id ?? derivedId("dimension", wordKey(word));
}

function addCode(dimension: Dimension, word: string, former: readonly Dimension[]): string {
  const formerCodes = former.find(({ id }) => id === dimension.id)?.codes ?? [];
  const dropped = findCode(
    formerCodes.filter(({ id }) => !dimension.codes.some((code) => code.id === id)),
    word,
  );
  let id = dropped?.id ?? derivedId("code", wordKey(word));
  // A stored code of -1 or 1.5 may have the id that 1 or 15 gets.
  const isAnothers = (code: Code): boolean =>
    code.id === id &&
    wordKey(code.name) !== wordKey(word) &&
    wordKey(code.name).replaceAll(/[.-]/g, "") === wordKey(word);
  while (dimension.codes.some(isAnothers)) id = derivedId(id);
  if (dimension.codes.length <= MOST_CODES && !dimension.codes.some((code) => code.id === id)) {
    const letters = Array.from(word.toUpperCase().replaceAll(/\s/g, "")).slice(0, 3).join("");
    const isTaken = dimension.codes.some(({ short }) => short === letters);
    dimension.codes.push({
      id,
      name: dropped?.name ?? word,
      short: isTaken ? `${letters}${dimension.codes.length + 1}` : letters,
      definition: dropped?.definition ?? "",
    });
  }
  return id;
}

function optionsFor(items: readonly { id: string; name: string }[]): { value: string; label: string }[] {
  return items.map(({ id, name }) => ({ value: id, label: name }));
}

function countCodes(dimensions: readonly Dimension[]): number {
  return dimensions.flatMap(({ codes }) => codes).length;
}
