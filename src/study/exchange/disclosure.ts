import { isPrivateColumn } from "../private-columns";
import type { Participant } from "../records/participant";

/** Who an export is for, from the narrowest to the widest. */
const AUDIENCES = ["team", "scientific", "public"] as const;

export type Audience = (typeof AUDIENCES)[number];

/** What can identify someone, and so stays out unless it is chosen. Birthdates are never stored at all. */
export type Extra = "names" | "class-names" | "file-names" | "notes" | "transcripts";

export interface DisclosureChoices {
  audience: Audience;
  extras: readonly Extra[];
}

export const DE_IDENTIFIED: DisclosureChoices = { audience: "public", extras: [] };

const WIDEST: Record<Participant["consent"], Audience | null> = {
  none: null,
  private: "team",
  scientific: "scientific",
  public: "public",
};

/** The one allow-list for exports: study codes, labels and times always, and the rest only as this class says. */
export class Disclosure {
  readonly #choices: DisclosureChoices;

  constructor(choices: DisclosureChoices) {
    this.#choices = choices;
  }

  /** Whether the export has this at all. Nobody's consent covers publishing their name. */
  offers(extra: Extra): boolean {
    const { audience, extras } = this.#choices;
    return extras.includes(extra) && (audience === "team" || extra !== "names");
  }

  allows(extra: Extra, participant: Participant): boolean {
    return this.offers(extra) && this.covers(participant);
  }

  /** Whether their consent reaches this audience. Features of face and voice need it, as the extras do. */
  covers({ consent }: Participant): boolean {
    const widest = WIDEST[consent];
    return widest !== null && AUDIENCES.indexOf(this.#choices.audience) <= AUDIENCES.indexOf(widest);
  }

  /** The names of the lab's own columns that may leave, such as age and condition. */
  attributeNames(holders: Iterable<{ attributes: Record<string, string> }>): string[] {
    const names = new Set<string>();
    for (const { attributes } of holders) for (const name of Object.keys(attributes)) names.add(name);
    return [...names].filter((name) => !isPrivateColumn(name, []));
  }
}
