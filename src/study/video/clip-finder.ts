import { group, max, rollup } from "d3-array";
import { naturalKey } from "../ids";
import type { Trial } from "../records/trial";
import { withoutEnding } from "./name-pattern";
import type { NamedClip } from "./trial-rows";

/** What the study already has for a table to refer to. */
export interface TableContext {
  clips: readonly NamedClip[];
  trials: readonly Trial[];
  /** From a code or a known name, as a natural key, to the participant's code. */
  codes: ReadonlyMap<string, string>;
}

/** Finds the clips and trials that a table's cells refer to. */
export class ClipFinder {
  readonly #codes: TableContext["codes"];
  readonly #clips: Map<string, NamedClip>;
  /** By "stem", and by "folder/stem" for each folder above it. */
  readonly #byName: Map<string, NamedClip[]>;
  readonly #folders: Set<string>;
  readonly #trialsIn: Map<string | undefined, Trial[]>;
  readonly #trialsOf: Map<string, Map<string, Trial[]>>;
  readonly #clipsOf: Map<string, Map<string, Trial[]>>;

  constructor({ clips, trials, codes }: TableContext) {
    this.#codes = codes;
    this.#clips = new Map(clips.map((clip) => [clip.fingerprint, clip]));
    const keyed = clips.flatMap((clip) => {
      const [stem = "", ...folders] = segments(clip.fileName).reverse();
      return [stem, ...new Set(folders.map((folder) => `${folder}/${stem}`))].map((key) => ({ key, clip }));
    });
    this.#byName = rollup(
      keyed,
      (alike) => alike.map(({ clip }) => clip),
      ({ key }) => key,
    );
    this.#folders = new Set(clips.flatMap((clip) => segments(clip.fileName).at(-2) ?? []));
    this.#trialsIn = group(trials, (trial) => trial.footage?.clip);
    const filmed = trials.filter((trial) => trial.footage);
    this.#trialsOf = group(
      filmed,
      (trial) => trial.participant,
      (trial) => naturalKey(trial.name),
    );
    this.#clipsOf = group(
      filmed,
      (trial) => trial.participant,
      (trial) => trial.footage?.clip ?? "",
    );
  }

  /**
   * By its name, with or without the ending. Where several have that name, by its folders, and then by a folder
   * named after the participant.
   */
  byName(path: string, participant: string): NamedClip | null {
    const [stem = "", folder = naturalKey(participant)] = segments(path).reverse();
    const alike = this.#byName.get(stem) ?? [];
    const inFolder = this.#byName.get(`${folder}/${stem}`) ?? [];
    if (inFolder.length === 1) return inFolder[0] ?? null;
    // "P02/1.mp4" is not "P01/1.mp4". A folder that holds every video may well have had another name.
    const found = segments(alike[0]?.fileName ?? "").at(-2);
    const isSibling = found?.replaceAll(/\d+/g, "#") === folder.replaceAll(/\d+/g, "#");
    const isOneOfMany = found !== undefined && this.#folders.size > 1 && this.#folders.has(folder);
    if (inFolder.length === 0 && (isSibling || isOneOfMany)) return null;
    if (alike.length <= 1) return alike[0] ?? null;
    throw new Error(
      `${alike.length} videos are called “${path}”. Add them by their folders, and put the folder before the name.`,
    );
  }

  trialsIn(clip: NamedClip): Trial[] {
    return this.#trialsIn.get(clip.fingerprint) ?? [];
  }

  codeOf(trial: Trial | null | undefined): string {
    return (trial && this.#codes.get(trial.participant)) ?? "";
  }

  /** A participant's one recording, or null where they have none yet. */
  recordingOf(participant: string): NamedClip | null {
    const [only, ...others] = this.#clipsOf.get(this.#idOf(participant))?.keys() ?? [];
    if (others.length > 0)
      throw new Error(`“${participant}” has several recordings. Add a column that names the file.`);
    return this.#clips.get(only ?? "") ?? null;
  }

  /** Infinite where the trial has no video yet. */
  lengthOf(participant: string, trial: string): number {
    const alike = this.#trialsOf.get(this.#idOf(participant))?.get(naturalKey(trial)) ?? [];
    return max(alike, ({ footage }) => footage && footage.endMs - footage.startMs) ?? Infinity;
  }

  #idOf(participant: string): string {
    return naturalKey(this.#codes.get(naturalKey(participant)) ?? "");
  }
}

function segments(path: string): string[] {
  return naturalKey(withoutEnding(path)).split(/[/\\]/);
}
