import { group, min, range, sort, sum } from "d3-array";
import { hashText } from "../ids";
import { isPrivateColumn } from "../private-columns";
import type { Change } from "../record-kind";
import type { Identity } from "../records/identity";
import type { Participant } from "../records/participant";
import { type Events, logEventsKind, logSourceKind } from "../records/software-log";

/** A log file as read. Each id's events are in the file's order, and all share one list of type names. */
export interface Log {
  typeColumn: string;
  byId: Map<string, Events>;
}

export interface LogMatch {
  id: string;
  rows: number;
  participant: Participant | null;
  /** Where study codes share the id: the positions, among its events, of those that this match is about. */
  events?: number[];
}

export function countIds(matches: readonly LogMatch[]): number {
  return new Set(matches.map(({ id }) => id)).size;
}

/** The records of a log. Events of an unmatched id, or of a student without consent, are not among them. */
export function logChanges(
  log: Log,
  matches: readonly LogMatch[],
  identities: readonly Identity[],
): Change[] {
  const kept = matches.filter(({ participant }) => participant && participant.consent !== "none");
  if (kept.length === 0) throw new Error("No id in the log is matched to a student with consent.");
  const students = sort(
    group(kept, ({ participant }) => participant!.id),
    ([id]) => id,
  ).map(([participant, own]) => ({
    participant,
    ...inTimeOrder(
      own.map(({ id, events }) => (events ? picked(log.byId.get(id)!, events) : log.byId.get(id)!)),
    ),
  }));
  checkNamesNobody(log, students[0]!, identities);
  const id = hashText(students.map((each) => hashText(JSON.stringify(each))).join()).slice(0, 16);
  const source = {
    id,
    firstMs: min(students, ({ timesMs }) => timesMs[0])!,
    rows: sum(matches, ({ rows }) => rows),
    matchedRows: sum(kept, ({ rows }) => rows),
    ids: countIds(matches),
    matchedIds: countIds(kept),
    offsetMs: 0,
  };
  return [
    logSourceKind.put(source),
    ...students.map((events) => logEventsKind.put({ ...events, source: id })),
  ];
}

/** Events at the same instant keep the file's order. */
function inTimeOrder(parts: readonly Events[]): Events {
  const timesMs = parts.flatMap((part) => part.timesMs);
  const { typeNames, measures } = parts[0]!;
  const joined = {
    timesMs,
    typeNames,
    types: parts.flatMap((part) => part.types),
    measures: measures.map(({ name }, at) => ({
      name,
      values: parts.flatMap((part) => part.measures[at]!.values),
    })),
  };
  return picked(
    joined,
    range(timesMs.length).sort((a, b) => timesMs[a]! - timesMs[b]!),
  );
}

function picked({ timesMs, typeNames, types, measures }: Events, positions: readonly number[]): Events {
  const pick = <Value>(values: Value[]): Value[] => positions.map((at) => values[at]!);
  return {
    timesMs: pick(timesMs),
    typeNames,
    types: pick(types),
    measures: measures.map(({ name, values }) => ({ name, values: pick(values) })),
  };
}

/** Event types and the names of numeric columns go into shared records and exports. */
function checkNamesNobody(
  { typeColumn, byId }: Log,
  { typeNames, measures }: Events,
  identities: readonly Identity[],
): void {
  const ids = new Set(
    [...byId.keys(), ...identities.map(({ login }) => login)].map((id) => id.toLowerCase()),
  );
  const holdsLogin = (type: string): boolean =>
    [type, ...type.split(/[\s:;,/()]+/)].some((word) => word.length > 2 && ids.has(word.toLowerCase()));
  const names = identities.map(({ name }) => name);
  const repeatsId = (at: number): boolean =>
    [...byId].every(([id, events]) => events.measures[at]!.values.every((value) => value === Number(id)));
  const telling =
    typeNames.some(holdsLogin) || isPrivateColumn("", typeNames, names)
      ? typeColumn
      : measures.find(({ name }, at) => isPrivateColumn(name, []) || repeatsId(at))?.name;
  if (telling !== undefined)
    throw new Error(
      `The column “${telling}” may say who a student is, so it cannot be imported. Choose another.`,
    );
}
