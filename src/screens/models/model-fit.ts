import { naturalKey } from "../../study/ids";
import type { LearntCodebook, PortableModel } from "../../study/records/model";
import type { Inputs } from "./labelled-trials";

/** Why the model cannot read this trial, or null if it can. */
export function featureMismatch(
  { modalities }: PortableModel,
  { sequences, versions }: Inputs,
): string | null {
  const shared = modalities.filter(({ name }) => sequences[name]);
  const other = shared.find(({ name, version }) => versions[name] !== version);
  if (other)
    return `The model reads ${other.name} features of version ${other.version}, and these are of version ${versions[other.name]}.`;
  const isReadable = shared.some(({ name }) => name !== "words") || shared.length === modalities.length;
  return isReadable ? null : "No face was found in it, and it has no sound that the model can use.";
}

/**
 * The model under the ids of this codebook, whose cues and levels are matched by id or else by name. Throws where
 * its outputs would mean something else here.
 */
export function fittedTo<Model extends PortableModel>(model: Model, ours: LearntCodebook): Model {
  const { cues, label } = model.codebook;
  const isSame = (a: { id: string; name: string }, b: { id: string; name: string }): boolean =>
    a.id === b.id || naturalKey(a.name) === naturalKey(b.name);
  const list = (codes: readonly { name: string }[]): string =>
    codes.map(({ name }) => `“${name}”`).join(", ");
  const { levels } = ours.label;
  if (
    levels.length !== label.levels.length ||
    !label.levels.every((level, at) => isSame(level, levels[at]!))
  ) {
    throw new Error(
      `The model's label has the levels ${list(label.levels)}, and this study's has ${list(levels)}.`,
    );
  }
  const ownOf = (cue: (typeof cues)[number]) =>
    ours.cues.find(({ id }) => id === cue.id) ?? ours.cues.find((own) => isSame(own, cue));
  const missing = cues.filter((cue) => !ownOf(cue));
  if (missing.length > 0)
    throw new Error(`The model predicts ${list(missing)}, which this study's codebook lacks.`);
  if (new Set(cues.map(ownOf)).size < cues.length)
    throw new Error(`The model predicts ${list(cues)}, of which two are one cue in this study's codebook.`);
  const codebook = {
    ...model.codebook,
    cues: cues.map((cue) => ({ ...cue, id: ownOf(cue)!.id })),
    label: { ...label, levels: label.levels.map((level, at) => ({ ...level, id: levels[at]!.id })) },
  };
  return { ...model, codebook };
}
