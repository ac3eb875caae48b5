import { group } from "d3-array";
import { derivedId } from "../ids";
import { isMissing } from "../missing";
import type { Codebook, Cue, Pass } from "../records/codebook";
import type { Mark, Utterance } from "../records/label";
import { type Annotation, TRANSCRIPT } from "./annotation";
import {
  type ChoiceGroup,
  type ChoiceOption,
  type ImportChoices,
  LEAVE_OUT,
  wordKey,
} from "./import-choices";

/** What an annotation says about its trial. A mark of "empty" waits for the user to say what empty means. */
export type Meaning =
  | { kind: "mark"; cue: Cue; mark: Mark | "empty" | "not-coded"; isEvent: boolean; coder?: string }
  | { kind: "level"; pass: Pass; level: string }
  | { kind: "speech"; speaker: Utterance["speaker"] };

/** Ends the name of a dimension whose annotations span the trial without being timed events. */
export const WHOLE_TRIAL = " (whole trial)";

const NEW_CUE = "new-cue";
const CUE_NAMES = "cue-names";
const CODER_TIER = "coder-tier";
/** Names that say nothing about their values. Under any other, "cup" may be the child's cup or the adult's. */
const PLAIN_DIMENSION = /^(|behaviour|cue|code|label|event|annotation|default)s?$/;
const MOST_CUES = 40;
const MARKS: [Mark, RegExp][] = [
  ["present", /^(1(\.0+)?|x|y|yes|true|present|✓)$/i],
  ["absent", /^(0(\.0+)?|n|no|false|absent)$/i],
  ["cannot-see", /^(\?|(cannot|can.t).?see|not.visible)$/i],
];
const MARK_OPTIONS: ChoiceOption[] = [
  { value: "present", label: "Present" },
  { value: "absent", label: "Absent" },
  { value: "cannot-see", label: "Cannot see" },
  { value: "not-coded", label: "Not coded" },
];

/** Finds what a file's dimensions and codes mean in a video study's codebook, which grows by the cues that it lacks. */
export class ImportedCodebook {
  readonly #before: Codebook;
  readonly #choices: ImportChoices;
  readonly #cues: Cue[];
  readonly #values: Map<string, string[]>;
  readonly #groups: Record<"dimensions" | "cues" | "levels", ChoiceGroup>;

  constructor(codebook: Codebook, annotations: readonly Annotation[], choices: ImportChoices) {
    const { cues, label } = codebook;
    this.#before = codebook;
    this.#choices = choices;
    this.#cues = [...cues];
    const byDimension = group(annotations, ({ dimension }) => dimension);
    this.#values = new Map(
      [...byDimension].map(([word, members]) => [
        word,
        [...new Set(members.map(({ code }) => code))].filter((code) => !isMissing(code)),
      ]),
    );
    const cueOptions = [
      ...cues.map(({ id, name }) => ({ value: `cue ${id}`, label: name })),
      { value: NEW_CUE, label: "A new cue" },
    ];
    const dimensionOptions = [
      { value: CUE_NAMES, label: "Each value names a cue" },
      { value: CODER_TIER, label: "A coder's tier of cues" },
      { value: "muted", label: `${label.name}, muted pass` },
      { value: "unmuted", label: `${label.name}, unmuted pass` },
      { value: "child", label: "Transcript of the child" },
      { value: "adult", label: "Transcript of an adult" },
    ];
    const levelOptions = label.levels.map(({ id, name }) => ({ value: id, label: name }));
    this.#groups = {
      dimensions: {
        id: "dimensions",
        title: "Tiers and columns",
        answers: [...dimensionOptions, ...cueOptions, LEAVE_OUT],
      },
      cues: { id: "cues", title: "Cues named in", answers: [...cueOptions, LEAVE_OUT] },
      levels: { id: "levels", title: "Levels in", answers: [...levelOptions, LEAVE_OUT] },
    };
  }

  /** Null where the annotation is left out, says nothing, or waits for the user. */
  meaningOf({ dimension, code, participant, onsetMs }: Annotation): Meaning | null {
    const target = this.#choices.choose(this.#groups.dimensions, dimension, () =>
      this.#suggestTarget(dimension),
    );
    const within = ({ id, title, answers }: ChoiceGroup): ChoiceGroup => ({
      id: `${id} ${dimension}`,
      title: `${title} “${dimension}”`,
      answers,
    });
    const isEvent = onsetMs !== null && !wordKey(dimension).replaceAll(/[()]/g, "").endsWith("wholetrial");
    if (target === LEAVE_OUT.value) return null;
    if (target === "child" || target === "adult")
      return code ? { kind: "speech", speaker: speakerIn(participant) ?? target } : null;
    if (target === "muted" || target === "unmuted") {
      if (isMissing(code)) return null;
      const level = this.#choices.choose(within(this.#groups.levels), code, () =>
        this.#suggestLevel(dimension, code),
      );
      return level === null || level === LEAVE_OUT.value ? null : { kind: "level", pass: target, level };
    }
    if (target === CUE_NAMES || target === CODER_TIER) {
      const coder = target === CODER_TIER ? dimension : undefined;
      const name = coder || PLAIN_DIMENSION.test(nameKey(dimension)) ? code : `${dimension}: ${code}`;
      if (isMissing(code)) return null;
      const chosen = this.#choices.choose(
        within(this.#groups.cues),
        code,
        () => this.#suggestCue(name) ?? this.#suggestCue(code) ?? NEW_CUE,
      );
      return chosen === LEAVE_OUT.value
        ? null
        : { kind: "mark", cue: this.#cue(chosen, name), mark: "present", isEvent, coder };
    }
    const cue = this.#cue(target, dimension);
    if (code === "" && !isEvent) return { kind: "mark", cue, mark: "empty", isEvent };
    const marks = { id: "marks", title: "Values of cues", answers: MARK_OPTIONS };
    const mark =
      isEvent && !markIn(code)
        ? "present"
        : this.#choices.choose(marks, code, () => markIn(code) ?? (isMissing(code) ? "not-coded" : null));
    return mark === null
      ? null
      : { kind: "mark", cue, mark: mark as Mark | "not-coded", isEvent: isEvent && mark === "present" };
  }

  /** The codebook that the imported labels cite: a new version if it has grown. */
  get codebook(): Codebook {
    const hasGrown = this.#cues.length > this.#before.cues.length;
    return hasGrown ? { ...this.#before, version: this.#before.version + 1, cues: this.#cues } : this.#before;
  }

  #cue(chosen: string, word: string): Cue {
    const id = chosen === NEW_CUE ? derivedId("cue", nameKey(word)) : chosen.slice("cue ".length);
    let cue = this.#cues.find((each) => each.id === id);
    if (cue) return cue;
    if (this.#cues.length > 500)
      throw new Error("That would add hundreds of cues. A column of free text is a transcript or a note.");
    const key =
      "abcdefghijklmnopqrstuvwxyz"
        .split("")
        .find((letter) => this.#cues.every((each) => each.key !== letter)) ?? "";
    cue = {
      id,
      name: word.replace(WHOLE_TRIAL, "") || "Cue",
      definition: "",
      key,
      pass: "muted",
      examples: [],
    };
    this.#cues.push(cue);
    return cue;
  }

  #suggestTarget(dimension: string): string {
    const values = this.#values.get(dimension) ?? [];
    const [key, label] = [nameKey(dimension), nameKey(this.#before.label.name)];
    const cue = this.#suggestCue(dimension);
    if (cue) return cue;
    if (key === label || key === `${label}muted` || key === "uncertain") return "muted";
    if (key === `${label}unmuted`) return "unmuted";
    if (key === TRANSCRIPT || /speech|transcri|utterance\)?$|^words?$/i.test(dimension)) {
      return /mom|mum|mother|dad|father|parent|adult|experimenter/i.test(dimension) ? "adult" : "child";
    }
    if (values.length === 0) return LEAVE_OUT.value;
    if (values.every(markIn) || values.every((value) => nameKey(value) === key)) return NEW_CUE;
    // Sentences, dates and the like would put private text into the codebook, which is published.
    const isFreeText =
      values.length > MOST_CUES ||
      values.some((value) => value.length > 30 || /\d[-/.]\d+[-/.]\d/.test(value));
    return isFreeText || /^(id|notes?|comments?)$/.test(key) ? LEAVE_OUT.value : CUE_NAMES;
  }

  #suggestCue(word: string): string | undefined {
    const cue = this.#before.cues.find(({ name }) => nameKey(name) === nameKey(word));
    return cue && `cue ${cue.id}`;
  }

  /** "1" is the top of 0, 0.5, 1, the middle of 0, 1, 2 and the bottom of 1, 2, 3: the other values tell which. */
  #suggestLevel(dimension: string, code: string): string | null {
    const { levels } = this.#before.label;
    const named = levels.find(({ name }) => wordKey(name) === wordKey(code));
    if (named) return named.id;
    const toNumber = (text: string): number => Number(text.replace(",", "."));
    const used = (this.#values.get(dimension) ?? []).map(toNumber).filter(Number.isFinite);
    const fits = (scale: number[]): boolean => used.every((value) => scale.includes(value));
    const own = levels.map(({ value }) => value);
    const positions = [0, 1].map((first) => levels.map((_, index) => first + index)).filter(fits);
    const scale = fits(own) ? own : positions.length === 1 ? positions[0] : undefined;
    return levels[scale?.indexOf(toNumber(code)) ?? -1]?.id ?? null;
  }
}

/** Where a transcript's "participant" is a speaker's role, not a child's code. */
export function speakerIn(word: string): Utterance["speaker"] | undefined {
  return /^child$/i.test(word) ? "child" : /^adult$/i.test(word) ? "adult" : undefined;
}

function markIn(code: string): Mark | undefined {
  return MARKS.find(([, pattern]) => pattern.test(code))?.[0];
}

function nameKey(word: string): string {
  return wordKey(word)
    .replaceAll(/[()]/g, "")
    .replace(/wholetrial$/, "");
}
