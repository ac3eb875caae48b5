import { group, groups, index } from "d3-array";
import { relativeToBaseline } from "../../../features/baseline";
import { RELATIVE_MEASURES } from "../../../features/measure-names";
import { stepsBetween } from "../../../features/sequence";
import { OWN_VERSION, WORDS_VERSION } from "../../../features/version";
import { loadVocabulary } from "../../../features/vocabulary";
import { measureWords } from "../../../features/word-measures";
import { readBodies, readRecord, readRecords } from "../../../store/reads";
import type { FinalTrial } from "../../../study/agreement/final-labels";
import { consentGaps } from "../../../study/agreement/left-out";
import { derivedId } from "../../../study/ids";
import { bodies } from "../../../study/record-kind";
import { featureKey, featuresKind, type Sequence, type Sequences } from "../../../study/records/features";
import {
  type FeatureModality,
  type GivenSet,
  givenSetKind,
  importedFeaturesKind,
  unpackSequence,
} from "../../../study/records/imported-features";
import type { Utterance } from "../../../study/records/label";
import { participantKind } from "../../../study/records/participant";
import { type Trial, trialKind } from "../../../study/records/trial";
import { readFinalTrials } from "../reliability/final-labels";
import { type MeasurableTrial, readMeasurableTrials } from "./feature-cache";

/** What a model may see of a trial: relative to the participant's baseline, and cut at the feedback. */
export interface Features {
  /** Any of `video`, `audio` and `words`. Imported ones take the place of Cuebook's own. */
  sequences: Sequences;
  /** For each of those. Two sequences can feed one model only if their versions are equal. */
  versions: Record<string, string>;
  /** LBP histograms of the face, for the adult baseline. Null unless they were asked for and extracted. */
  descriptors: { sequence: Sequence; version: string } | null;
}

export interface TrialFeatures extends Features {
  trial: Trial;
  /** Where the dataset's own split puts it. */
  set: GivenSet | null;
}

export interface ReaderOptions {
  descriptors?: boolean;
  /** The rows of `readFinalTrials`, which hold the transcripts, where the caller has them already. */
  final?: readonly FinalTrial[];
}

interface Part {
  modality: FeatureModality | "lbp";
  version: string;
  sequence: Sequence;
  relative: readonly string[];
}

interface Sources {
  trials: Map<string, Trial[]>;
  measurable: Map<string, MeasurableTrial>;
  transcripts: Map<string, Utterance[]>;
  sets: Map<string, GivenSet>;
}

/** By id, every trial that is not excluded and has consent, even one with no features. Call it in a worker. */
export async function readStudyFeatures(
  study: string,
  options?: ReaderOptions,
): Promise<Map<string, TrialFeatures>> {
  const reader = await FeatureReader.open(study, options);
  const features: TrialFeatures[][] = [];
  for (const participant of reader.participants) features.push(await reader.read(participant));
  return index(features.flat(), ({ trial }) => trial.id);
}

/** The one way to features, a participant at a time. It does not blind: showing them needs a LookGate. */
export class FeatureReader {
  readonly #study: string;
  readonly #sources: Sources;
  readonly #withDescriptors: boolean;

  private constructor(study: string, sources: Sources, withDescriptors: boolean) {
    this.#study = study;
    this.#sources = sources;
    this.#withDescriptors = withDescriptors;
  }

  static async open(study: string, options: ReaderOptions = {}): Promise<FeatureReader> {
    const [trials, participants, measurable, sets, final] = await Promise.all([
      readBodies(study, trialKind),
      readRecords(study, participantKind),
      readMeasurableTrials(study),
      readBodies(study, givenSetKind),
      options.final ?? readFinalTrials(study).then(({ rows }) => rows),
    ]);
    const gap = consentGaps(participants);
    const usable = trials.filter(({ exclusion, participant }) => exclusion === null && !gap(participant));
    const sources = {
      trials: group(usable, ({ participant }) => participant),
      measurable: index(measurable, ({ trial }) => trial.id),
      transcripts: new Map(final.map(({ trial, transcript }) => [trial.id, transcript])),
      sets: new Map(sets.map(({ trial, set }) => [trial, set])),
    };
    return new FeatureReader(study, sources, options.descriptors ?? false);
  }

  get participants(): string[] {
    return [...this.#sources.trials.keys()];
  }

  async read(participant: string): Promise<TrialFeatures[]> {
    const trials = this.#sources.trials.get(participant) ?? [];
    const features = assemble(await Promise.all(trials.map((trial) => this.#parts(trial))));
    return trials.map((trial, at) => ({
      ...features[at]!,
      trial,
      set: this.#sources.sets.get(trial.id) ?? null,
    }));
  }

  /** For a clip from outside the study, as extracted. Its baseline is over itself and the participant's trials. */
  async readClip(extracted: Sequences, participant: string | null): Promise<Features> {
    const trials = this.#sources.trials.get(participant ?? "") ?? [];
    const others = await Promise.all(trials.map((trial) => this.#parts(trial)));
    return assemble([this.#extractedParts(extracted), ...others])[0]!;
  }

  async #parts({ id, feedbackMs }: Trial): Promise<Part[]> {
    const measurable = this.#sources.measurable.get(id);
    const [cached, imported] = await Promise.all([
      measurable?.summary && readRecord(this.#study, featuresKind, ...featureKey(measurable.source)),
      readRecords(this.#study, importedFeaturesKind, id),
    ]);
    const parts = this.#extractedParts(cached?.body.sequences ?? {});

    const transcript = this.#sources.transcripts.get(id) ?? [];
    const words = transcript.length > 0 && measureWords(transcript, feedbackMs, await loadVocabulary());
    if (words) parts.push({ modality: "words", version: WORDS_VERSION, sequence: words, relative: [] });

    // Of two imports in conflict, neither is known to be right.
    for (const body of bodies(imported.filter(({ conflict }) => !conflict))) {
      const { modality, origin, names, relative } = body;
      const version = `${origin}-${derivedId(JSON.stringify([names, relative])).slice(0, 8)}`;
      parts.push({
        modality,
        version,
        relative,
        sequence: stepsBetween(unpackSequence(body), 0, feedbackMs ?? Infinity),
      });
    }
    return [...new Map(parts.map((part) => [part.modality, part])).values()];
  }

  #extractedParts(sequences: Sequences): Part[] {
    const wanted: Part["modality"][] = this.#withDescriptors ? ["video", "audio", "lbp"] : ["video", "audio"];
    return wanted.flatMap((modality) => {
      const sequence = sequences[modality];
      const relative = modality === "video" ? RELATIVE_MEASURES : [];
      return sequence ? [{ modality, version: OWN_VERSION, sequence, relative }] : [];
    });
  }
}

/** One participant's clips. A baseline is never shared between measures of different versions. */
function assemble(clips: Part[][]): Features[] {
  const relative = new Map<Part, Sequence>();
  for (const [, alike] of groups(clips.flat(), ({ modality, version }) => `${modality} ${version}`)) {
    const sequences = alike.map(({ sequence }) => sequence);
    for (const [at, sequence] of relativeToBaseline(sequences, alike[0]!.relative).entries())
      relative.set(alike[at]!, sequence);
  }
  return clips.map((parts) => {
    const lbp = parts.find(({ modality }) => modality === "lbp");
    const inputs = parts.filter((part) => part !== lbp);
    return {
      sequences: Object.fromEntries(inputs.map((part) => [part.modality, relative.get(part)!])),
      versions: Object.fromEntries(inputs.map(({ modality, version }) => [modality, version])),
      descriptors: lbp ? { sequence: lbp.sequence, version: lbp.version } : null,
    };
  });
}
