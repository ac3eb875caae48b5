import { looksLikeCode } from "../study/child-codes";
import { naturalKey } from "../study/ids";
import { isPrivateColumn } from "../study/private-columns";
import type { Participant } from "../study/records/participant";
import type { Footage } from "../study/records/trial";
import { ClipFinder, type TableContext } from "../study/video/clip-finder";
import { trialName } from "../study/video/name-pattern";
import { type NamedClip, type RowTrial, type TrialRow, wholeClip } from "../study/video/trial-rows";
import { columnCells, columnsWith } from "./columns";
import { checkErrorCells } from "./error-cells";
import { isMissing, timeReader } from "./numbers";
import { statedTimeUnit } from "./subheader";
import type { Table } from "./table";
import { privateColumns, type Role, type TableLayout, unitOf } from "./trial-columns";

export interface TableRows {
  rows: TrialRow[];
  /** Files that the table names and the study does not have. */
  unknownFiles: string[];
}

/** An end time may overshoot by this much: people round a recording's length up. */
const END_SLACK_MS = 1000;
const CONSENTS: [RegExp, Participant["consent"]][] = [
  [/^(none|no|n|false|0|withdrawn|refused)$/i, "none"],
  [/^(private|yes|y|true|1)$/i, "private"],
  [/^scientific$/i, "scientific"],
  [/^public$/i, "public"],
];

/** A lab's table as rows to place. Throws, naming the line, at the first thing that is wrong or ambiguous. */
export function trialRows(table: Table, layout: TableLayout, context: TableContext): TableRows {
  const { roles } = layout;
  checkRoles(table, roles);
  checkErrorCells(table, {
    facts: columnsWith(roles, "participant", "trial", "file", "start", "end", "exclusion", "consent"),
    values: columnsWith(roles, "feedback", "participant-detail", "trial-detail"),
  });
  const at = (role: Role): number => roles.indexOf(role);
  const timeIn = (role: Role): ((text: string) => number | null) =>
    timeReader(
      columnCells(table, at(role)),
      statedTimeUnit(table, at(role), unitOf(table.header[at(role)] ?? "")) ?? layout.unit,
    );
  const [readStart, readEnd, readFeedback] = [timeIn("start"), timeIn("end"), timeIn("feedback")];
  const names = columnCells(table, at("participant")).filter((text) => !looksLikeCode(text));
  const isPrivate = privateColumns(table, at("participant"));
  if (at("trial") >= 0 && isPrivateColumn("", columnCells(table, at("trial")), names)) {
    throw new Error(
      "The trial column holds file names or participants' names, which are private. Choose another.",
    );
  }
  const finder = new ClipFinder(context);
  const unknownFiles = new Set<string>();
  const counts = new Map<string, number>();
  const taken = new Map<string, number>();
  const facts = new Map<string, { value: string; line: number }>();

  const readRow = ({ line, cells }: Table["rows"][number]): TrialRow[] => {
    const cell = (role: Role): string => cells[at(role)] ?? "";
    const columnsOf = (role: Role): [string, string][] =>
      cells.flatMap((value, column): [string, string][] =>
        roles[column] === role && !isPrivate[column] && !isMissing(value)
          ? [[table.header[column] ?? "", value]]
          : [],
      );
    const file = isMissing(cell("file")) ? "" : cell("file");
    const named = file ? finder.byName(file, cell("participant")) : null;
    if (file && !named) unknownFiles.add(file);
    const placed = named && finder.trialsIn(named)[0];
    const participant = at("participant") >= 0 ? cell("participant") : finder.codeOf(placed);
    if (at("participant") < 0 && !named) return [];
    if (!participant) throw new Error("It names no participant.");

    const key = naturalKey(participant);
    const own = columnsOf("participant-detail");
    for (const [name, value] of [...own, ["consent", cell("consent")] as const]) {
      const earlier = facts.get(`${key}\n${name}`);
      if (value && !earlier) facts.set(`${key}\n${name}`, { value, line });
      if (value && earlier && naturalKey(earlier.value) !== naturalKey(value)) {
        throw new Error(
          `“${name}” is “${value}”, but “${earlier.value}” for the same participant on line ${earlier.line}.`,
        );
      }
    }
    const about = {
      participant,
      consent: readConsent(cell("consent")),
      participantAttributes: Object.fromEntries(own),
    };
    if (!roles.some((role) => role === "file" || role === "trial" || role === "start"))
      return [{ ...about, trial: null }];

    counts.set(key, (counts.get(key) ?? 0) + 1);
    const [startMs, endMs] = [readStart(cell("start")), readEnd(cell("end"))];
    const isCut = startMs !== null || endMs !== null;
    const clip = named ?? (isCut && !file ? finder.recordingOf(participant) : null);
    // A row with no times, in a table of cuts, is a trial that did not take place.
    const footage =
      clip && (isCut || at("start") < 0) ? (isCut ? cut(clip, startMs, endMs) : wholeClip(clip)) : "any";
    const name =
      at("trial") >= 0 ? trialName(cell("trial")) : (!isCut && placed?.name) || String(counts.get(key));
    if (!name) throw new Error("It names no trial.");
    const identity = footage === "any" ? `${key}\n${naturalKey(name)}\n${file}` : JSON.stringify(footage);
    if (taken.has(identity)) throw new Error(`It describes the same trial as line ${taken.get(identity)}.`);
    taken.set(identity, line);

    const feedbackMs = checkFeedback(
      readFeedback(cell("feedback")),
      layout.feedbackFrom === "recording" ? (startMs ?? 0) : 0,
      footage === "any" ? finder.lengthOf(participant, name) : footage.endMs - footage.startMs,
    );
    const attributes = Object.fromEntries(columnsOf("trial-detail"));
    const exclusion = readExclusion(cell("exclusion"), names.length > 0 ? [participant] : []);
    const trial: RowTrial = { name, footage, feedbackMs, attributes, exclusion };
    return [{ ...about, trial }];
  };

  const rows = table.rows.flatMap((row) => {
    try {
      return readRow(row);
    } catch (error) {
      throw new Error(`Line ${row.line}: ${(error as Error).message}`, { cause: error });
    }
  });
  return { rows, unknownFiles: [...unknownFiles] };
}

function checkRoles({ header, rows }: Table, roles: readonly Role[]): void {
  if (rows.length === 0) throw new Error("The table has a header but no rows.");
  const has = (role: Role): boolean => roles.includes(role);
  if (!has("participant") && !has("file"))
    throw new Error("Say which column holds the participant or the video file.");
  if (has("start") !== has("end"))
    throw new Error("To cut a recording, the table needs both a start and an end column.");
  const used = roles.flatMap((role, column) => {
    if (role === "ignore") return [];
    return role.endsWith("-detail") ? header[column] : `the ${role}`;
  });
  const twice = used.find((role, index) => used.indexOf(role) !== index);
  if (twice !== undefined) throw new Error(`Two columns give ${twice}. Leave one of them out.`);
  const aboutTrials = (["feedback", "exclusion", "trial-detail"] as const).find(has);
  if (aboutTrials && !has("file") && !has("trial") && !has("start")) {
    throw new Error(
      `“${header[roles.indexOf(aboutTrials)]}” is about trials, but no column says which trial or file.`,
    );
  }
}

function cut(clip: NamedClip, startMs: number | null, endMs: number | null): Footage {
  if (startMs === null || endMs === null) throw new Error("It needs both a start and an end.");
  if (startMs < 0 || endMs <= startMs)
    throw new Error(
      `It runs from ${seconds(startMs)} to ${seconds(endMs)}, which is no stretch of the recording.`,
    );
  if (startMs >= clip.durationMs || endMs > clip.durationMs + END_SLACK_MS) {
    throw new Error(
      `It ends at ${seconds(endMs)}, but the recording lasts ${seconds(clip.durationMs)}. Check the unit of the times.`,
    );
  }
  return { clip: clip.fingerprint, startMs, endMs: Math.min(endMs, clip.durationMs) };
}

function checkFeedback(timeMs: number | null, originMs: number, lengthMs: number): number | undefined {
  if (timeMs === null) return undefined;
  const feedbackMs = Math.round((timeMs - originMs) * 1000) / 1000;
  if (feedbackMs >= 0 && feedbackMs <= lengthMs + END_SLACK_MS) return feedbackMs;
  throw new Error(
    `Feedback at ${seconds(feedbackMs)} falls outside the trial. Check the unit, and where feedback times count from.`,
  );
}

function readConsent(text: string): Participant["consent"] | undefined {
  if (text === "") return undefined;
  const found = CONSENTS.find(([spelling]) => spelling.test(text));
  if (!found) throw new Error(`Consent is “${text}”. Write none, private, scientific or public.`);
  return found[1];
}

function readExclusion(text: string, names: string[]): string | undefined {
  if (isMissing(text) || /^(0|no|n|false|f|none|-|included?|keep)$/i.test(text)) return undefined;
  const hasNoReason = /^(1|yes|y|true|t|x|excluded?)$/i.test(text) || isPrivateColumn("", [text], names);
  return hasNoReason ? "Excluded in the table" : text;
}

function seconds(timeMs: number): string {
  return `${Math.round(timeMs) / 1000} s`;
}
