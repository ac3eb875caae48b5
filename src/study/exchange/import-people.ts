import { derivedCode, looksLikeCode } from "../child-codes";
import { mayMissChildren } from "../classroom/rostered-names";
import { naturalKey } from "../ids";
import { nameKey } from "../names";
import { withoutPointZero } from "../point-zero";
import type { Change } from "../record-kind";
import { type Coder, coderKind, newCoder } from "../records/coder";
import { type Identity, identityKind } from "../records/identity";
import { newParticipant, type Participant, participantKind } from "../records/participant";
import { type Keyring, requireKey, saltsOf } from "../study-key";
import type { ChoiceGroup, ImportChoices } from "./import-choices";

export interface People {
  keyring: Keyring;
  coders: readonly Coder[];
  participants: readonly Participant[];
  identities: readonly Identity[];
}

/** Stands in where neither a file nor the user says who coded. */
export const UNNAMED_CODER: Coder = newCoder("Imported", "coder");

const CODERS: ChoiceGroup = {
  id: "coders",
  title: "Coders",
  answers: "text",
  hint: "A name that the study does not have becomes a new coder.",
};
const PARTICIPANTS: ChoiceGroup = {
  id: "participants",
  title: "Participants' study codes",
  answers: "text",
  hint: "Study codes are shared and exported. Anything that could be a name gets a new code, and stays on this device.",
};
const STRANGERS: ChoiceGroup = {
  id: "participants new",
  title: "Names that match nobody",
  answers: [{ value: "new", label: "I have checked: new to the study, and not withdrawn" }],
  hint:
    "The study has children whom this device cannot name. If the file means any of them, add the class lists here " +
    "first, or type their study codes.",
};

/** Finds a file's coders and participants in the study, and adds those that it lacks. */
export class ImportedPeople {
  readonly #keyring: Keyring;
  readonly #rosteredAs: (word: string) => Participant[];
  readonly #mayMissChildren: boolean;
  readonly #choices: ImportChoices;
  readonly #coders: Map<string, Coder>;
  readonly #participants: Map<string, Participant>;
  /** Study codes by what else a file may call the child. Null where two children share the word. */
  readonly #codesByAlias = new Map<string, string | null>();
  readonly #found = { coders: new Map<string, Coder>(), participants: new Map<string, Participant>() };
  readonly #added = new Map<string, Change[]>();

  constructor(
    { keyring, coders, participants, identities }: People,
    choices: ImportChoices,
    rosteredAs: (word: string) => Participant[] = () => [],
  ) {
    this.#keyring = keyring;
    this.#rosteredAs = rosteredAs;
    this.#mayMissChildren = mayMissChildren({ keyring, participants, identities });
    this.#choices = choices;
    this.#coders = new Map(coders.map((coder) => [coder.id, coder]));
    this.#participants = new Map(participants.map((participant) => [participant.id, participant]));
    const aliases = [
      ...participants.map(({ id, code }) => [id, code] as const),
      ...identities.flatMap(({ participant, name, login }) => [
        [participant, name] as const,
        [participant, login] as const,
      ]),
    ];
    for (const [id, alias] of aliases) {
      const code = this.#participants.get(id)?.code;
      if (!alias || !code) continue;
      const other = this.#codesByAlias.get(aliasKey(alias));
      this.#codesByAlias.set(aliasKey(alias), other === undefined || other === code ? code : null);
    }
  }

  /** The coder for a file's word. Where the file names none, its folder stands in. Never the person importing. */
  coder(word: string, path: string): Coder {
    const folder = word ? undefined : path.split("/").at(-2);
    const name = this.#choices.choose(CODERS, word || `Not named, in ${folder ?? path}`, () => {
      return word || (folder && this.#coders.get(newCoder(folder, "coder").id)?.name) || UNNAMED_CODER.name;
    });
    let coder = this.#found.coders.get(name);
    if (!coder) {
      const fresh = newCoder(name, "coder");
      coder = this.#coders.get(fresh.id) ?? fresh;
      this.#found.coders.set(name, coder);
      if (coder === fresh) {
        this.#coders.set(fresh.id, fresh);
        this.#added.set(coderKind.entity(fresh.id), [coderKind.put(fresh)]);
      }
    }
    return coder;
  }

  /** Null while the user has to say which of two children is meant. */
  participant(written: string): Participant | null {
    const word = withoutPointZero(written);
    const code = this.#choices.choose(PARTICIPANTS, word, () => {
      const known = this.#participants.get(naturalKey(word))?.code ?? this.#codesByAlias.get(aliasKey(word));
      if (known !== undefined) return known;
      if (looksLikeCode(word)) return word;
      const [rostered, namesake] = this.#rosteredAs(word);
      if (rostered) return namesake ? null : rostered.code;
      const isInStudy = (made: string): boolean => this.#participants.has(naturalKey(made));
      const made = this.disguise((salt) => derivedCode(salt, "", nameKey(word)), isInStudy);
      if (this.#mayMissChildren && !isInStudy(made))
        this.#choices.choose(STRANGERS, "Those with new codes", () => null);
      return made;
    });
    if (code === null) return null;
    let participant = this.#found.participants.get(code);
    if (!participant) {
      // A file says nothing of consent.
      const fresh: Participant = { ...newParticipant(code), provisional: true };
      participant = this.#participants.get(fresh.id) ?? fresh;
      this.#found.participants.set(code, participant);
      if (participant === fresh) {
        this.#participants.set(fresh.id, fresh);
        const identity =
          naturalKey(word) === fresh.id
            ? []
            : [identityKind.put({ participant: fresh.id, name: word, login: "" })];
        this.#added.set(participantKind.entity(fresh.id), [participantKind.put(fresh), ...identity]);
      }
    }
    return participant;
  }

  /**
   * A hash that stands for a private word in shared records: one that the study has already, or else a new one that
   * cannot be checked against guesses without the study key. `unsalted` is what a study from before keys may have.
   */
  disguise<Hash>(
    hash: (salt: string) => Hash,
    isInStudy: (hash: Hash) => boolean,
    ...unsalted: Hash[]
  ): Hash {
    const hashes = [...saltsOf(this.#keyring).map(hash), ...unsalted];
    const found = hashes.find(isInStudy);
    if (found !== undefined) return found;
    requireKey(this.#keyring);
    return hashes[0]!;
  }

  /** The records of those among these who are new to the study. */
  additions(
    coders: Iterable<string>,
    participants: Iterable<string>,
  ): { changes: Change[]; counts: Record<string, number> } {
    const added = (entities: string[]): Change[][] =>
      entities.map((entity) => this.#added.get(entity) ?? []).filter((changes) => changes.length > 0);
    const newCoders = added([...new Set(coders)].map((id) => coderKind.entity(id)));
    const newParticipants = added([...new Set(participants)].map((id) => participantKind.entity(id)));
    return {
      changes: [...newCoders, ...newParticipants].flat(),
      counts: { coder: newCoders.length, participant: newParticipants.length },
    };
  }
}

/** A spreadsheet turns "007" into "7". */
export function aliasKey(word: string): string {
  return nameKey(withoutPointZero(word)).replace(/^0+(?=\d+$)/, "");
}
