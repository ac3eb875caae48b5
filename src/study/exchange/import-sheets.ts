import { derivedId } from "../ids";
import type { Cue, Pass } from "../records/codebook";
import { blankLabel, type Label } from "../records/label";
import type { Trial } from "../records/trial";
import type { Annotation } from "./annotation";
import type { ChoiceGroup, ImportChoices } from "./import-choices";
import type { ImportedCodebook, Meaning } from "./import-codebook";
import type { ImportedPeople } from "./import-people";
import type { ImportPlan, NamedFile } from "./import-plan";
import type { ImportedTrials } from "./import-trials";

/** All that the files say of one coder's work on one trial. */
export interface Sheet {
  coder: string;
  trial: Trial;
  where: { path: string; line: number };
  labels: Map<Pass, Label>;
  /** The cues that a file marked as not coded. */
  notCoded: Set<string>;
  /** By cue, the file that timed it. */
  timedIn: Map<string, string>;
  /** The cues that each of its files uses anywhere. */
  cuesInUse: Set<Set<Cue>>;
}

const EMPTY: ChoiceGroup = {
  id: "empty",
  title: "What does empty mean?",
  answers: [
    { value: "absent", label: "The cue was absent" },
    { value: "not-coded", label: "The cue was not coded" },
  ],
};

interface Finders {
  people: ImportedPeople;
  trials: ImportedTrials;
  codebook: ImportedCodebook;
  choices: ImportChoices;
  withoutConsent: ReadonlySet<string>;
}

export function gatherSheets(
  files: readonly NamedFile[],
  finders: Finders,
  problems: ImportPlan["problems"],
): Sheet[] {
  const { people, trials, codebook, choices, withoutConsent } = finders;
  const sheets = new Map<string, Sheet>();
  // A tool's files share one vocabulary, so a cue that one of them uses is empty in the others. Tables stand alone.
  const cuesByFormat = new Map<string, Set<Cue>>();

  for (const named of files) {
    const { path, file } = named;
    const cuesInUse = (file.format !== "Table" && cuesByFormat.get(file.format)) || new Set<Cue>();
    cuesByFormat.set(file.format, cuesInUse);
    const sheetFor = (coder: string, trial: Trial, line: number): Sheet => {
      const sheet = sheets.get(coder + trial.id) ?? newSheet(coder, trial, { path, line });
      sheets.set(coder + trial.id, sheet);
      sheet.cuesInUse.add(cuesInUse);
      return sheet;
    };
    const watchers = new Map([...file.sources.keys()].map((source) => [source, new Set<string>()]));

    for (const annotation of file.annotations) {
      const { line, source } = annotation;
      const meaning = codebook.meaningOf(annotation);
      const placement = meaning && trials.place(annotation, named);
      if (!meaning || !placement) continue;
      if ("problem" in placement) problems.push({ path, line, text: placement.problem });
      else if (withoutConsent.has(placement.trial.participant)) {
        problems.push({ path, line, text: "Its participant has no consent." });
      } else {
        const coder = people.coder((meaning.kind === "mark" && meaning.coder) || annotation.coder, path).id;
        if (meaning.kind === "mark") cuesInUse.add(meaning.cue);
        if (placement.isWholeVideo && annotation.onsetMs !== null) watchers.get(source)?.add(coder);
        const problem = record(
          sheetFor(coder, placement.trial, line),
          meaning,
          annotation,
          placement.startMs,
          path,
        );
        if (problem) problems.push({ path, line, text: problem });
      }
    }

    // Whoever timed events in a video also watched its trials that have none. Without them agreement would be biased.
    const annotated = new Set(file.annotations.map(({ source }) => source));
    for (const [source, coders] of watchers) {
      const isBlank = !annotated.has(source) && file.format !== "Table";
      for (const trial of trials.filmedIn(source, file)) {
        if (trial.exclusion !== null || withoutConsent.has(trial.participant)) continue;
        for (const coder of isBlank ? [people.coder("", path).id] : coders) sheetFor(coder, trial, 0);
      }
    }
  }
  for (const sheet of sheets.values()) fillEmptyCues(sheet, choices);
  return [...sheets.values()];
}

function newSheet(coder: string, trial: Trial, where: Sheet["where"]): Sheet {
  return {
    coder,
    trial,
    where,
    labels: new Map(),
    notCoded: new Set(),
    timedIn: new Map(),
    cuesInUse: new Set(),
  };
}

/** Adds one annotation to a sheet, or says why it cannot. */
function record(
  sheet: Sheet,
  meaning: Meaning,
  annotation: Annotation,
  startMs: number,
  path: string,
): string | undefined {
  const { code, note } = annotation;
  const lengthMs = sheet.trial.footage ? sheet.trial.footage.endMs - sheet.trial.footage.startMs : Infinity;
  const onsetMs = Math.max(0, (annotation.onsetMs ?? startMs) - startMs);
  // An event still open when the trial ends is closed there.
  const span = {
    onsetMs,
    offsetMs: Math.max(onsetMs, Math.min(lengthMs, (annotation.offsetMs ?? startMs) - startMs)),
  };
  if (onsetMs > lengthMs) return "It starts after the end of its trial.";
  if ((annotation.onsetMs ?? 0) < 0) return "It starts before its recording.";

  let label: Label;
  if (meaning.kind === "speech") {
    label = labelIn(sheet, "unmuted");
    const id = derivedId(meaning.speaker, onsetMs, span.offsetMs, code);
    label.transcript.push({ id, ...span, speaker: meaning.speaker, text: code });
  } else if (meaning.kind === "level") {
    label = labelIn(sheet, meaning.pass);
    if ((label.level ?? meaning.level) !== meaning.level)
      return "The coder has another overall label for this trial further up.";
    label.level = meaning.level;
  } else {
    const { cue, mark, isEvent } = meaning;
    if (mark === "not-coded") sheet.notCoded.add(cue.id);
    if (mark === "not-coded" || mark === "empty") return undefined;
    label = labelIn(sheet, cue.pass);
    if ((label.marks[cue.id] ?? mark) !== mark)
      return `The coder has another value for ${cue.name} in this trial further up.`;
    const other = sheet.timedIn.get(cue.id) ?? path;
    if (isEvent && other !== path)
      return `“${other}” also times ${cue.name} here. If another coder made it, name that coder.`;
    if (isEvent) sheet.timedIn.set(cue.id, path);
    label.marks[cue.id] = mark;
    if (isEvent) label.events.push({ id: derivedId(cue.id, onsetMs, span.offsetMs), cue: cue.id, ...span });
  }
  if (!label.note.includes(note)) label.note = `${label.note}\n${note}`.trim();
  return undefined;
}

/** An empty cell and a cue without any event in a trial are the same question, and only the user can answer it. */
function fillEmptyCues(sheet: Sheet, choices: ImportChoices): void {
  for (const cue of [...sheet.cuesInUse].flatMap((cues) => [...cues])) {
    if (sheet.notCoded.has(cue.id) || sheet.labels.get(cue.pass)?.marks[cue.id]) continue;
    const meaning = choices.choose(EMPTY, "An empty cell, or a cue with no event in a trial", () => null);
    if (meaning === "absent") labelIn(sheet, cue.pass).marks[cue.id] = "absent";
  }
  for (const label of sheet.labels.values()) {
    label.events = onceEach(label.events);
    label.transcript = onceEach(label.transcript);
  }
}

function labelIn({ labels, coder, trial }: Sheet, pass: Pass): Label {
  const label = labels.get(pass) ?? blankLabel(coder, trial, pass, 0);
  labels.set(pass, label);
  return label;
}

function onceEach<Item extends { id: string; onsetMs: number }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()].sort((a, b) => a.onsetMs - b.onsetMs);
}
