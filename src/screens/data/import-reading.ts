import { some } from "d3-array";
import { type ColumnRole, guessRoles, type TimeUnit } from "../../formats/annotation-columns";
import { readAnnotationTable } from "../../formats/annotation-table";
import { columnsWith } from "../../formats/columns";
import type { CodeList } from "../../formats/hart-schemes";
import { columnTexts } from "../../formats/packed-rows";
import { recognise } from "../../formats/recognise";
import type { LongTable } from "../../formats/table";
import type { AnnotationFile } from "../../study/exchange/annotation";
import type { ChoiceGroup, ImportChoices } from "../../study/exchange/import-choices";
import type { NamedFile } from "../../study/exchange/import-plan";
import type { Study } from "../../study/records/study";

export interface DroppedFile {
  file: File;
  path: string;
}

export interface Reading {
  files: NamedFile[];
  lists: CodeList[];
  bundles: File[];
  /** Files that could not be read, each with its cause. */
  failures: { path: string; text: string }[];
}

const ROLE_NAMES: Record<ColumnRole, string> = {
  code: "Codes",
  participant: "Participant",
  source: "Trial, lesson or video",
  coder: "Coder",
  dimension: "Which cue or dimension",
  onset: "Time or onset",
  offset: "Offset",
  duration: "Duration",
  length: "Length of the recording",
  date: "Date",
  class: "Class",
  note: "Note",
  ignore: "Leave out",
};
const COLUMNS: ChoiceGroup = {
  id: "columns",
  title: "Columns",
  answers: Object.entries(ROLE_NAMES).map(([value, label]) => ({ value, label })),
};
const UNIT: ChoiceGroup = {
  id: "unit",
  title: "Unit of time",
  answers: [
    { value: "own", label: "As the table shows" },
    { value: "s", label: "Seconds" },
    { value: "ms", label: "Milliseconds" },
  ],
};
const SEMICOLONS: ChoiceGroup = {
  id: "semicolons",
  title: "Semicolons",
  answers: [
    { value: "keep", label: "Are part of the code" },
    { value: "split", label: "Separate several codes" },
  ],
};

/** What reading needs to know of the study. */
export interface Destination {
  kind: Study["kind"];
  /** Its dimensions or cues, to know their columns by. */
  ownNames: readonly string[];
}

/** Reads dropped files of any kind. */
export async function readDropped(
  dropped: readonly DroppedFile[],
  destination: Destination,
  choices: ImportChoices,
  onProgress: (share: number) => void,
): Promise<Reading> {
  const reading: Reading = { files: [], lists: [], bundles: [], failures: [] };
  for (const [index, { file, path }] of dropped.entries()) {
    const progress = (share: number): void => onProgress((index + share) / dropped.length);
    try {
      let read = await recognise(file, file.name, { onProgress: progress });
      const sheets = read.kind === "table" ? read.table.sheets : [];
      if (sheets.length > 1) {
        const group = {
          id: `sheet ${path}`,
          title: "Sheet",
          answers: sheets.map((name) => ({ value: name, label: name })),
        };
        const sheet = choices.choose(group, path, () => sheets[0] ?? "");
        if (sheet !== sheets[0]) read = await recognise(file, file.name, { sheet });
      }
      if (read.kind === "bundle") reading.bundles.push(file);
      else if (read.kind === "schemes") reading.lists.push(...read.lists);
      else
        reading.files.push({
          path,
          file: read.kind === "table" ? readTableAsChosen(read, destination, choices) : read.file,
        });
    } catch (error) {
      reading.failures.push({ path, text: (error as Error).message });
    }
    progress(1);
  }
  return reading;
}

function readTableAsChosen(
  { table, source }: { table: LongTable; source: string },
  { kind, ownNames }: Destination,
  choices: ImportChoices,
): AnnotationFile {
  const roles = guessRoles(table, ownNames).map((guess, column) => {
    return choices.choose(COLUMNS, table.header[column] || `Column ${column + 1}`, () => guess) as ColumnRole;
  });
  const repeated = roles.find(
    (role, column) => role !== "code" && role !== "ignore" && roles.indexOf(role) !== column,
  );
  if (repeated) throw new Error(`Only one column can be “${ROLE_NAMES[repeated]}”.`);
  const unit = roles.includes("onset") ? choices.choose(UNIT, "Times are in", () => "own") : "own";
  const hasSemicolons = some(columnTexts(table, ...columnsWith(roles, "code")), (cell) => cell.includes(";"));
  const splitCodes =
    hasSemicolons && choices.choose(SEMICOLONS, "Semicolons in a cell", () => "keep") === "split";
  return readAnnotationTable(
    table,
    { roles, unit: unit === "own" ? null : (unit as TimeUnit), splitCodes, areLessons: kind === "classroom" },
    source,
  );
}
