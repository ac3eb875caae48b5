import { hasCodes } from "../classroom/observation-edit";
import { naturalKey } from "../ids";
import type { Observation } from "../records/observation";
import { OUTCOME, type SourceFacts } from "./annotation";
import { wordKey } from "./import-choices";
import type { ImportedPeople } from "./import-people";
import type { ImportPlan, NamedFile } from "./import-plan";
import type { ImportedScheme } from "./import-scheme";

/** One look at one student, gathered from the annotations that a file splits it into. */
export interface ImportedRow extends Pick<Observation, "participant" | "outcome" | "codes" | "note"> {
  line: number;
  timeMs: number | null;
}

/** What one observer recorded in one of a file's sources, in the file's order. */
export interface ImportedLesson {
  path: string;
  source: string;
  facts: SourceFacts;
  coder: string;
  rows: ImportedRow[];
  /** Everything in the file's own words, so that no answer or change to the study makes it another lesson. */
  words: string[];
  /** What the file calls its students, in the order in which it first has them. */
  studentWords: Set<string>;
  /** The file calls some student by a name or login, not by their study code. */
  hasPrivateWords: boolean;
}

const OUTCOMES = new Map<string, Observation["outcome"]>([
  ["skipped", "skipped"],
  ["skip", "skipped"],
  ["absent", "absent"],
  ["timedout", "timed-out"],
  ["screenoff", "screen-off"],
]);

const NO_TIME =
  "It has no time, though other rows of its lesson do. Add one, or leave out the column of times.";

export function gatherLessons(
  { path, file }: NamedFile,
  finders: { people: ImportedPeople; scheme: ImportedScheme },
  problems: ImportPlan["problems"],
): ImportedLesson[] {
  const lessons = new Map<string, ImportedLesson>();
  /** The latest row of each lesson, student and time, with the file's dimensions that it has had. */
  const latest = new Map<string, { row: ImportedRow; dimensions: string[] }>();
  const refuse = (line: number, text: string): void => {
    const last = problems.at(-1);
    if (last?.line !== line || last.text !== text || line === 0) problems.push({ path, line, text });
  };

  for (const { source, line, dimension, code, note, onsetMs, ...words } of file.annotations) {
    if (!words.participant) {
      refuse(line, "It names no student.");
      continue;
    }
    const coder = finders.people.coder(words.coder, path).id;
    const lessonKey = coder + source;
    let lesson = lessons.get(lessonKey);
    if (!lesson) {
      lesson = {
        path,
        source,
        coder,
        facts: file.sources.get(source) ?? {},
        rows: [],
        words: [],
        studentWords: new Set(),
        hasPrivateWords: false,
      };
      lessons.set(lessonKey, lesson);
    }
    // A spreadsheet turns "007" into "7".
    lesson.words.push(words.participant.replace(/^0+/, ""), `${onsetMs}`, code);

    const participant = finders.people.participant(words.participant);
    lesson.studentWords.add(words.participant);
    lesson.hasPrivateWords ||=
      participant?.code !== words.participant && participant?.id !== naturalKey(words.participant);
    if (participant?.consent === "none") refuse(line, `${participant.code} has no consent to be observed.`);
    if (!participant || participant.consent === "none") continue;

    const rowKey = `${onsetMs}\n${participant.id}\n${lessonKey}`;
    let open = latest.get(rowKey);
    if (!open || open.dimensions.includes(dimension)) {
      open = {
        row: { line, timeMs: onsetMs, participant: participant.id, outcome: "coded", codes: {}, note },
        dimensions: [],
      };
      latest.set(rowKey, open);
      lesson.rows.push(open.row);
    }
    const { row } = open;
    open.dimensions.push(dimension);
    if (!row.note.includes(note)) row.note = `${row.note} ${note}`.trim();

    const outcome =
      dimension === OUTCOME || /^skipped$/i.test(code) ? OUTCOMES.get(wordKey(code)) : undefined;
    if (outcome) row.outcome = outcome;
    if (outcome || (dimension === OUTCOME && wordKey(code) === "coded")) continue;
    const found = finders.scheme.find(dimension, code);
    if (found && (row.codes[found.dimension] ?? found.code) !== found.code)
      refuse(line, "It has two codes for one dimension.");
    else if (found) row.codes[found.dimension] = found.code;
  }
  for (const lesson of lessons.values()) {
    if (lesson.rows.some(({ timeMs }) => timeMs !== null)) {
      for (const { line, timeMs } of lesson.rows) if (timeMs === null) refuse(line, NO_TIME);
      lesson.rows = lesson.rows.filter(({ timeMs }) => timeMs !== null);
    }
    for (const row of lesson.rows) if (row.outcome === "coded" && !hasCodes(row)) row.outcome = "skipped";
  }
  return [...lessons.values()].filter(({ rows }) => rows.length > 0);
}
