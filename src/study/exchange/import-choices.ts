export interface ChoiceOption {
  value: string;
  label: string;
}

/** A set of like questions, such as what each of a file's coders is called in the study. */
export interface ChoiceGroup {
  id: string;
  title: string;
  /** The answers to pick from, or the kind of answer to type. */
  answers: readonly ChoiceOption[] | "text" | "date";
  hint?: string;
}

export interface Choice {
  /** What the user's answer is filed under. */
  key: string;
  /** The file's own word. */
  word: string;
  /** Null while the user has to decide. */
  answer: string | null;
}

export interface AskedGroup extends ChoiceGroup {
  choices: Choice[];
}

/** By the first word of their ids: after how a file is read come its codes, and then its people. */
const GROUP_ORDER = [
  "dimensions",
  "codes",
  "cues",
  "levels",
  "marks",
  "empty",
  "coders",
  "participants",
  "trials",
  "classes",
  "dates",
];

/**
 * Every decision that an import makes goes through here. So planning an import also lists what the user may change,
 * and the preview cannot differ from what is stored.
 */
export class ImportChoices {
  readonly #answers: ReadonlyMap<string, string>;
  readonly #groups = new Map<string, { group: ChoiceGroup; choices: Map<string, Choice> }>();

  constructor(answers: ReadonlyMap<string, string> = new Map()) {
    this.#answers = answers;
  }

  /** The user's answer for this word or else the suggested one, which is worked out once. */
  choose<Answer extends string | null>(
    group: ChoiceGroup,
    word: string,
    suggest: () => Answer,
  ): Answer | string {
    let asked = this.#groups.get(group.id);
    if (!asked) this.#groups.set(group.id, (asked = { group, choices: new Map() }));
    let choice = asked.choices.get(word);
    if (!choice) {
      const key = `${group.id}\n${word}`;
      const given = this.#answers.get(key)?.trim();
      const isOffered =
        typeof group.answers === "string"
          ? Boolean(given)
          : group.answers.some(({ value }) => value === given);
      choice = { key, word, answer: isOffered ? (given as string) : suggest() };
      asked.choices.set(word, choice);
    }
    return choice.answer as Answer | string;
  }

  get asked(): AskedGroup[] {
    const rank = ({ id }: ChoiceGroup): number => GROUP_ORDER.indexOf(id.split(" ")[0] ?? "");
    const groups = [...this.#groups.values()].map(({ group, choices }) => ({
      ...group,
      choices: [...choices.values()],
    }));
    return groups.sort((a, b) => rank(a) - rank(b));
  }

  get undecided(): number {
    return this.asked.flatMap(({ choices }) => choices).filter(({ answer }) => answer === null).length;
  }
}

export const LEAVE_OUT: ChoiceOption = { value: "leave-out", label: "Leave out" };

/** A space, underscore, point or hyphen, but not the point of 1.5, nor the sign or dash of -1, 1-2, B- and --. */
const SEPARATOR = /[\s_]|(?<!\d)\.|\.(?!\d)|(?<=\p{L})-(?=[\p{L}\d])|(?<=[\d\s])-(?=[\p{L}\s])/gu;

/** What spellings of one code or dimension share: "ON TASK", "on_task" and "On-task"; "behavior" and "behaviour"; 2 and 2.0. */
export function wordKey(word: string): string {
  const plain = word.normalize("NFKC").toLowerCase().trim().replace("−", "-");
  const key = plain
    .replace(/(?<=^-?\d+)\.0+$/, "")
    .replace(/(?<=^-?)\.(?=\d)/, "0.")
    .replaceAll(SEPARATOR, "");
  return key === "behavior" ? "behaviour" : key;
}
