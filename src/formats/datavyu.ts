import { groups } from "d3-array";
import {
  type Annotation,
  annotation,
  type AnnotationFile,
  newAnnotationFile,
} from "../study/exchange/annotation";
import { checkCodeCount } from "./limits";
import { clockMs } from "./numbers";
import { readDocument } from "./text";
import { clockTime, timed } from "./tiers";
import { type Packed, writeZip, type Zip } from "./zip";

const COLUMN = /^(.+?) \(([A-Z_]+)(?:,.*?)?\)(?:-(.*))?$/s;
const CELL = /^(\d[\d:]*),(\d[\d:]*),(.*)$/s;

/** The spreadsheet in a project: `db` at the top or, in early projects, in a folder. */
export function datavyuSpreadsheet(zip: Zip): Packed | undefined {
  return [...zip].find(([path]) => /^([^/]+\/)?db$/.test(path))?.[1];
}

/** A column is a dimension. A cell is one annotation, whose code is its values with commas between them. */
export async function readDatavyu(spreadsheet: Blob, source: string): Promise<AnnotationFile> {
  const file = newAnnotationFile("Datavyu");
  file.sources.set(source, {});
  const [version, ...records] = unescapedLines(await readDocument(spreadsheet));
  if (!/^#[234]$/.test(version?.text.trim() ?? "")) {
    throw new Error(
      "The project's spreadsheet is of an unknown version. Open it in Datavyu and save it again.",
    );
  }
  checkCodeCount(records.length);
  let column: { dimension: string; isMatrix: boolean; fields: string[] } | undefined;
  for (const { line, text } of records) {
    const cell = CELL.exec(text);
    const heading = cell ? null : COLUMN.exec(text);
    const [onsetMs, endMs] = [clockMs(cell?.[1] ?? ""), clockMs(cell?.[2] ?? "")];
    if (heading) {
      const fields = splitValues(heading[3] ?? "").map((field) => field.split("|")[0] ?? "");
      column = { dimension: unescape(heading[1] ?? ""), isMatrix: heading[2] === "MATRIX", fields };
    } else if (column && onsetMs !== null && endMs !== null) {
      const { dimension, isMatrix, fields } = column;
      const body = cell?.[3] ?? "";
      const written = isMatrix ? splitValues(body.trim().replace(/^\((.*)\)$/s, "$1")) : [unescape(body)];
      // An empty value is saved as its name in angle brackets by some versions.
      const values = written.map((value, index) => (value === `<${fields[index]}>` ? "" : value.trim()));
      const [code, note] =
        fields.join() === "code,note" ? values : [values.some(Boolean) ? values.join(",") : ""];
      if (endMs < onsetMs)
        file.warnings.push({ line, text: "The offset is before the onset: read as a point at the onset." });
      const offsetMs = Math.max(onsetMs, endMs);
      file.annotations.push(annotation({ source, dimension, code, note, onsetMs, offsetMs, line }));
    } else if (column && text.trim())
      file.problems.push({ line, text: "This is neither a column nor a cell." });
  }
  return file;
}

export function writeDatavyu(annotations: readonly Annotation[], name: string): Promise<Blob> {
  const columns = groups(timed(annotations), ({ dimension }) => columnName(dimension)).flatMap(
    ([column, cells]) => [
      `${column} (MATRIX,true,)-code|NOMINAL,note|NOMINAL`,
      ...cells.map(({ onsetMs, offsetMs, code, note }) => {
        return `${clockTime(onsetMs, ":")},${clockTime(offsetMs, ":")},(${escape(code)},${escape(note)})`;
      }),
    ],
  );
  const quoted = JSON.stringify(name);
  return writeZip({
    project: `!project\ndbFile: ${quoted}\nname: ${quoted}\norigpath: ''\nversion: 5\nviewerSettings: []\n`,
    db: `${["#4", ...columns].join("\n")}\n`,
  });
}

/** Datavyu's column names are a letter, then letters, digits and underscores. */
function columnName(dimension: string): string {
  const ascii = dimension.normalize("NFKD").replaceAll(/\p{M}/gu, "");
  const spelt = ascii.replaceAll(/[^\P{L}a-zA-Z]/gu, (letter) => `u${letter.codePointAt(0)?.toString(16)}`);
  return (spelt.match(/[a-z\d]+/gi) ?? []).join("_").replace(/^(?![a-z])/i, "c");
}

/** Lines, where a line end behind a backslash belongs to the value. */
function unescapedLines(text: string): { line: number; text: string }[] {
  const records: { line: number; text: string }[] = [];
  let continues = false;
  for (const [index, line] of text.split("\n").entries()) {
    const last = records.at(-1);
    if (continues && last) last.text += `\n${line}`;
    else records.push({ line: index + 1, text: line });
    continues = line.replaceAll("\\\\", "").endsWith("\\");
  }
  return records;
}

function splitValues(text: string): string[] {
  const values = [""];
  for (const [piece] of text.matchAll(/\\.|,|[^\\,]+/gs)) {
    if (piece === ",") values.push("");
    else values[values.length - 1] += unescape(piece);
  }
  return values;
}

function escape(value: string): string {
  return value.replaceAll(/[\\(),|\n-]/g, "\\$&");
}

function unescape(value: string): string {
  return value.replaceAll(/\\(.)/gs, "$1");
}
