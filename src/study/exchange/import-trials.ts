import { group } from "d3-array";
import { looksLikeCode } from "../child-codes";
import { derivedId, naturalKey } from "../ids";
import type { Participant } from "../records/participant";
import { newTrial, type Trial } from "../records/trial";
import type { Annotation, AnnotationFile } from "./annotation";
import type { ChoiceGroup, ImportChoices } from "./import-choices";
import { speakerIn } from "./import-codebook";
import type { ImportedPeople } from "./import-people";
import type { NamedFile } from "./import-plan";

export interface Footing {
  trials: readonly Trial[];
  participants: readonly Participant[];
  clipNames: readonly { fingerprint: string; fileName: string }[];
}

/** An annotation's trial, and where that trial starts on the file's clock. */
export type Placement = { trial: Trial; startMs: number; isWholeVideo: boolean } | { problem: string };

const TRIALS: ChoiceGroup = {
  id: "trials",
  title: "Trial names",
  answers: "text",
  hint: "For what matches no video of the study. A name that the participant does not have becomes a trial without video.",
};
const PLAIN_TRIAL_NAME =
  /^(trial|test|practice|clip|obs|observation|session|[a-z]{0,2})[ _#-]*\d{1,6}[a-z]?$/i;

/** What a trial's own file is called in an export, and how it is known again in an import. */
export function trialFileStem(participantCode: string, trialName: string): string {
  return [participantCode, trialName].map((part) => part.replaceAll(/[^\p{L}\p{N}]+/gu, "-")).join("_");
}

/** Finds the trial that each annotation belongs to: by its video's name and its time, or by participant and trial. */
export class ImportedTrials {
  readonly added = new Map<string, Trial>();
  readonly #people: ImportedPeople;
  readonly #choices: ImportChoices;
  readonly #byFileName = new Map<string, Trial[]>();
  readonly #byName: Map<string, Trial[]>;

  constructor({ trials, participants, clipNames }: Footing, people: ImportedPeople, choices: ImportChoices) {
    this.#people = people;
    this.#choices = choices;
    this.#byName = group(trials, (trial) => nameKey(trial.participant, trial.name));
    const byClip = group(trials, (trial) => trial.footage?.clip);
    const codes = new Map(participants.map(({ id, code }) => [id, code]));
    const file = (name: string, more: Trial[]): unknown =>
      this.#byFileName.set(stemKey(name), [
        ...new Set([...(this.#byFileName.get(stemKey(name)) ?? []), ...more]),
      ]);
    for (const { fingerprint, fileName } of clipNames) file(fileName, byClip.get(fingerprint) ?? []);
    for (const trial of trials) file(trialFileStem(codes.get(trial.participant) ?? "", trial.name), [trial]);
  }

  /** The trials of the video that a source is named after, or is linked to. */
  filmedIn(source: string, file: AnnotationFile, mayBeFileName = true): Trial[] {
    const names = [mayBeFileName ? source : "", file.sources.get(source)?.media ?? ""];
    return (
      names.map((name) => this.#byFileName.get(stemKey(name)) ?? []).find((trials) => trials.length > 0) ?? []
    );
  }

  /** Null while the user has to decide. */
  place(annotation: Annotation, { file }: NamedFile): Placement | null {
    const { source, onsetMs } = annotation;
    const word = speakerIn(annotation.participant) ? "" : annotation.participant;
    // A table's trial "1" is not the video "1.mp4" of whichever child happens to have one.
    const filmed = this.filmedIn(source, file, word === "" || !PLAIN_TRIAL_NAME.test(source));
    if (filmed.length > 0) {
      const owners = new Set(filmed.map((trial) => trial.participant));
      const owner = owners.size > 1 && word ? this.#people.participant(word)?.id : undefined;
      const holding = filmed.filter(
        (trial) => (owner ?? trial.participant) === trial.participant && holds(trial, onsetMs),
      );
      if (holding.length === 0) return { problem: `It falls in no trial of “${source}”.` };
      return only(holding, true);
    }

    const [, stemCode = "", stemTrial = ""] = /^(.+)_([^_]+)$/.exec(source) ?? [];
    const isStem = looksLikeCode(stemCode) && PLAIN_TRIAL_NAME.test(stemTrial);
    const participant = this.#people.participant(word || (isStem ? stemCode : source));
    if (!participant) return null;
    const name = this.#choices.choose(TRIALS, source, () => {
      const isKnown = this.#byName.has(nameKey(participant.id, source));
      if (isKnown || PLAIN_TRIAL_NAME.test(source)) return source;
      if (isStem) return stemTrial;
      const importName = (...parts: string[]): string => `Import ${derivedId(...parts).slice(0, 6)}`;
      return this.#people.disguise(
        (salt) => importName(salt, source),
        (made) => this.#byName.has(nameKey(participant.id, made)),
        importName(source),
      );
    });
    const key = nameKey(participant.id, name);
    if (!this.#byName.has(key)) {
      const trial = newTrial(participant.id, name, null);
      this.#byName.set(key, [trial]);
      this.added.set(trial.id, trial);
    }
    return only(this.#byName.get(key) ?? [], false);
  }
}

/** An event at a trial's first instant is that trial's, not the one before's. */
function holds({ footage }: Trial, onsetMs: number | null): boolean {
  return (
    !footage ||
    onsetMs === null ||
    (onsetMs >= Math.round(footage.startMs) && onsetMs < Math.round(footage.endMs))
  );
}

function only(trials: readonly Trial[], isWholeVideo: boolean): Placement {
  const included = trials.length > 1 ? trials.filter((trial) => trial.exclusion === null) : trials;
  const [trial] = included;
  if (trial && included.length === 1)
    return { trial, isWholeVideo, startMs: (isWholeVideo && trial.footage?.startMs) || 0 };
  return {
    problem: `It could belong to any of ${trials.length} trials. Exclude the repeats, or name the participant and trial.`,
  };
}

function nameKey(participant: string, trialName: string): string {
  return `${participant}\n${naturalKey(trialName).replace(/^0+(?=\d+$)/, "")}`;
}

function stemKey(fileName: string): string {
  return naturalKey(fileName.split("/").at(-1) ?? "").replace(/\.(mp4|mov|webm|mkv|m4v)$/, "");
}
