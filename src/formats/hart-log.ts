import {
  annotation,
  type AnnotationFile,
  newAnnotationFile,
  OUTCOME,
  type SourceFacts,
} from "../study/exchange/annotation";
import { isoDateTime } from "../study/records/lesson";
import { columnKey } from "./columns";
import { escapeFormula, unescapeFormula } from "./csv";
import { checkCodeCount } from "./limits";

const DIMENSIONS = ["behavior", "affect", "intervention"];
const USUAL_DIMENSIONS = 2;
const LOCAL_TIME = /(\d\d?)\.(\d\d?)\.(\d{4}) at (\d\d?):(\d\d):(\d\d)/;
/** HART's word for a dimension that is not in use. */
const UNUSED = "nop";
const OWN_LOG = /^Cuebook\slesson\s(\S+)$/;

/** A row of a log. HART stamps the end of an observation. */
export interface HartEntry {
  participant: string;
  /** Null only in a log that Cuebook wrote, of a lesson that it got without times. */
  endMs: number | null;
  /** Behaviour, affect and intervention, or null where the student was skipped. */
  codes: string[] | null;
  note: string;
}

export interface HartLog {
  /** The lesson's id, by which its study knows the log again. */
  lesson: string;
  coder: string;
  className: string;
  start: SourceFacts["start"];
  entries: HartEntry[];
}

export const HART_KEY_LINE = /^"?FILE (HEADER|DATA) KEY:?"?\s*([,;\t])/im;

/** HART quotes nothing and its header's values do not line up with their keys, so this is not read as a table. */
export function readHartLog(text: string, source: string): AnnotationFile {
  const file = newAnnotationFile("HART log");
  const separator = HART_KEY_LINE.exec(text)?.[2] ?? ",";
  let lesson = { source, coder: "", hasEntryType: true, isOwn: false };
  let section: "HEADER" | "DATA" | undefined;
  const entries: (HartEntry & { lesson: typeof lesson; line: number })[] = [];
  const latest = new Map<string, HartEntry>();

  const lines = text.split("\n");
  checkCodeCount(lines.length * USUAL_DIMENSIONS);

  for (const [index, raw] of lines.entries()) {
    const line = index + 1;
    const pieces = raw.split(separator);
    const cells = pieces.map((cell) => unescapeFormula(cell.trim().replace(/^"(.*)"$/, "$1")));
    const keyLine = HART_KEY_LINE.exec(raw)?.[1]?.toUpperCase();
    if (keyLine === "HEADER" || keyLine === "DATA") {
      section = keyLine;
      if (section === "DATA")
        lesson = { ...lesson, hasEntryType: cells.map(columnKey).includes("entrytype") };
    } else if (!cells.some(Boolean) || raw.startsWith("```")) continue;
    else if (section === "HEADER") {
      // Logs that were joined end to end are separate lessons.
      const id = OWN_LOG.exec(cells[1] ?? "")?.[1];
      const stem = id ?? source;
      const name = file.sources.has(stem) ? `${stem} (${file.sources.size + 1})` : stem;
      lesson = { ...lesson, source: name, coder: cells[0] ?? "", isOwn: id !== undefined };
      file.sources.set(name, { className: cells[2], start: readStart(raw, line, file) });
      latest.clear();
    } else if (section === "DATA") {
      const [participant = "", time = "", ...rest] = cells;
      const isSkip = rest[0]?.toLowerCase() === "skipped";
      // A skip row has no entry type.
      const type = lesson.hasEntryType && !isSkip ? columnKey(rest[3] ?? "") : "newentry";
      const noteAt = lesson.hasEntryType && !isSkip ? 6 : 5;
      const note = pieces.slice(noteAt).map(unescapeFormula).join(separator).trim();
      const codes = isSkip ? null : rest.slice(0, DIMENSIONS.length);
      const original = latest.get(participant);
      const problem = (why: string): unknown => file.problems.push({ line, text: why });
      const isTime = /^\d{1,15}$/.test(time) || (lesson.isOwn && time === "");
      if (!participant || !isTime || rest.length < 3)
        problem("This is not a student, a time in ms and three codes.");
      else if (type === "newentry") {
        const entry = { lesson, line, participant, endMs: time ? Number(time) : null, codes, note };
        entries.push(entry);
        latest.set(participant, entry);
      } else if (type !== "modification")
        problem(`The entry type is “${rest[3] ?? ""}”, not new_entry or modification.`);
      else if (!original) problem(`This modifies an entry for ${participant}, who has none before it.`);
      else {
        Object.assign(original, {
          codes,
          note: [original.note, note, "Modified in HART."].filter(Boolean).join(" "),
        });
        file.warnings.push({
          line,
          text: `A modification names no entry: applied to the latest one for ${participant}.`,
        });
      }
    }
  }

  for (const { lesson: own, line, participant, codes, endMs: onsetMs, note } of entries) {
    const { source: name, coder } = own;
    const pairs = codes?.map((code, index) => [DIMENSIONS[index], code]) ?? [[OUTCOME, "skipped"]];
    const used = pairs.filter(([, code]) => code && code.toLowerCase() !== UNUSED);
    if (used.length === 0) file.problems.push({ line, text: "The row holds no code." });
    for (const [dimension, code] of used)
      file.annotations.push(
        annotation({ source: name, coder, participant, dimension, code, onsetMs, note, line }),
      );
  }
  return file;
}

export function writeHartLog({ lesson, coder, className, start, entries }: HartLog): string {
  const students = new Set(entries.map((entry) => entry.participant)).size;
  const rows = entries.map(({ participant, endMs, codes, note }) => {
    const middle = codes
      ? [...DIMENSIONS.map((_, index) => cell(codes[index] || UNUSED)), "new_entry"]
      : DIMENSIONS.map(() => "skipped");
    const noteCells = note
      .replaceAll(/\s*\n\s*/g, " ")
      .split(",")
      .map(escapeFormula);
    const time = endMs === null ? "" : Math.max(0, Math.round(endMs));
    return [cell(participant), time, ...middle, ...noteCells].join(",");
  });
  const header = [
    "FILE HEADER KEY:,username,software,classname,numstudents,behavior,affect,localtime,ntptime,ntptimestamp_ms,intervention",
    [
      cell(coder),
      `Cuebook lesson ${lesson}`,
      cell(className),
      students,
      "BEHAVIOR",
      "AFFECT",
      UNUSED,
      ...startCells(start),
      UNUSED,
    ].join(","),
    "FILE DATA KEY:,studentid,msoffsetfromstart,behavior,affect,intervention,entry_type,notes",
  ];
  return `${[...header, ...rows].join("\n")}\n`;
}

function startCells(start: SourceFacts["start"]): [local: string, network: string] {
  if (!start) return ["unknown", "NTPFAIL"];
  const [year, month, day, hour, minute, second] = isoDateTime(start.wallMs, start.utcOffsetMinutes).split(
    /\D/,
  );
  const stamp = `${month}.${day}.${year} at ${hour === "00" ? "24" : hour}:${minute}:${second}`;
  return [stamp, `${stamp}${String(Math.round(start.wallMs)).padStart(13, "0")}`];
}

/** The network time where the tablet had one. Otherwise its local time, whose hours run from 1 to 24. */
function readStart(headerLine: string, line: number, file: AnnotationFile): SourceFacts["start"] {
  const [, month = 0, day = 0, year = 0, hour = 0, minute = 0, second = 0] =
    LOCAL_TIME.exec(headerLine)?.map(Number) ?? [];
  const clock = [year, month - 1, day, hour % 24, minute, second] as const;
  const epoch = /(\d{13})(?!\d)/.exec(headerLine)?.[1];
  if (year === 0) {
    if (epoch) return { wallMs: Number(epoch), utcOffsetMinutes: 0 };
    file.warnings.push({ line, text: "The header holds no start time." });
    return undefined;
  }
  if (!epoch)
    file.warnings.push({
      line,
      text: "No network time: the tablet's local time was read in this device's time zone.",
    });
  const wallMs = epoch ? Number(epoch) : new Date(...clock).getTime();
  return { wallMs, utcOffsetMinutes: Math.round((Date.UTC(...clock) - wallMs) / 900_000) * 15 + 0 };
}

function cell(text: string): string {
  return escapeFormula(text.replaceAll(/[\s,]+/g, " ").trim());
}
