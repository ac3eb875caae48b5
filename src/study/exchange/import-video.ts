import { dequal } from "dequal/lite";
import { type Codebook, codebookKind } from "../records/codebook";
import { type Label, labelKind } from "../records/label";
import { trialKind } from "../records/trial";
import type { ImportChoices } from "./import-choices";
import { ImportedCodebook } from "./import-codebook";
import { ImportedPeople, type People } from "./import-people";
import { additions, type ImportPlan, type NamedFile } from "./import-plan";
import { gatherSheets } from "./import-sheets";
import { type Footing, ImportedTrials } from "./import-trials";

export interface VideoStudy extends People, Footing {
  codebook: Codebook;
  labels: readonly Label[];
  amendments: readonly Label[];
}

/** Plans the import of cues, overall labels and transcripts into a video study, as finished passes. */
export function planVideoImport(
  files: readonly NamedFile[],
  study: VideoStudy,
  choices: ImportChoices,
): ImportPlan {
  const people = new ImportedPeople(study, choices);
  const trials = new ImportedTrials(study, people, choices);
  const grown = new ImportedCodebook(
    study.codebook,
    files.flatMap(({ file }) => file.annotations),
    choices,
  );
  const withoutConsent = new Set(
    study.participants.filter(({ consent }) => consent === "none").map(({ id }) => id),
  );
  const problems: ImportPlan["problems"] = [];
  const sheets = gatherSheets(files, { people, trials, codebook: grown, choices, withoutConsent }, problems);

  const { codebook } = grown;
  const byEntity = (labels: readonly Label[]): Map<string, Label> =>
    new Map(labels.map((label) => [entityOf(label), label]));
  const [stored, amended] = [byEntity(study.labels), byEntity(study.amendments)];
  const labels: Label[] = [];
  let alreadyHere = 0;
  for (const sheet of sheets) {
    for (const label of sheet.labels.values()) {
      const before = stored.get(entityOf(label));
      const latest = amended.get(entityOf(label)) ?? before;
      const merged = before ? mergeInto(before, label) : { ...label, codebookVersion: codebook.version };
      if ([before, latest].some((known) => known && dequal(mergeInto(known, label), known))) alreadyHere += 1;
      else if (merged && latest === before) labels.push(merged);
      else
        problems.push({
          ...sheet.where,
          text: `This coder already has other labels for trial ${sheet.trial.name}, which stay.`,
        });
    }
  }

  const newTrials = [...new Set(labels.map((label) => label.trial))].flatMap(
    (id) => trials.added.get(id) ?? [],
  );
  const newPeople = people.additions(
    labels.map(({ coder }) => coder),
    labels.map(({ participant }) => participant),
  );
  const newCues = labels.length > 0 ? codebook.cues.length - study.codebook.cues.length : 0;
  const changes = [
    ...newPeople.changes,
    ...(newCues > 0 ? [codebookKind.put(codebook)] : []),
    ...newTrials.map((trial) => trialKind.put(trial)),
    ...labels.map((label) => labelKind.put(label)),
  ];
  const adds = additions({
    label: labels.length,
    trial: newTrials.length,
    cue: newCues,
    ...newPeople.counts,
  });
  return { changes, changeCount: changes.length, adds, alreadyHere, problems };
}

/** A stored label with its gaps filled from an imported one. Null where they disagree, or it is still being coded. */
function mergeInto(stored: Label, imported: Label): Label | null {
  const differs = (a: string | null | undefined, b: string | null): boolean => Boolean(a && b && a !== b);
  const hasOtherWords =
    stored.transcript.length > 0 &&
    imported.transcript.some(({ text }) => stored.transcript.every((said) => said.text.trim() !== text));
  const hasOtherMarks = Object.entries(imported.marks).some(([cue, mark]) =>
    differs(stored.marks[cue], mark),
  );
  const timed = new Set(stored.events.map(({ cue }) => cue));
  const hasOtherEvents = imported.events.some(
    ({ cue, onsetMs }) =>
      timed.has(cue) &&
      !stored.events.some((event) => event.cue === cue && Math.abs(event.onsetMs - onsetMs) <= 1),
  );
  if (
    stored.stage === "draft" ||
    hasOtherMarks ||
    hasOtherEvents ||
    hasOtherWords ||
    differs(stored.level, imported.level)
  )
    return null;
  return {
    ...stored,
    marks: { ...imported.marks, ...stored.marks },
    level: stored.level ?? imported.level,
    events: [...stored.events, ...imported.events.filter(({ cue }) => !timed.has(cue))],
    transcript: stored.transcript.length > 0 ? stored.transcript : imported.transcript,
  };
}

function entityOf({ coder, trial, pass }: Label): string {
  return labelKind.entity(coder, trial, pass);
}
