import { group, range, sort } from "d3-array";
import { simulatedStreams } from "../../features/simulated-streams";
import { columnCells } from "../../formats/columns";
import { type FeatureColumns, readFeatureTable } from "../../formats/feature-table";
import type { Table } from "../../formats/table";
import type { KnownPeople } from "../../store/people";
import { DEMO_SEED } from "../../study/classroom/classroom-demo";
import { type Log, logChanges } from "../../study/classroom/log-import";
import { loginMatcher, matchLog, type Timetable } from "../../study/classroom/login-matching";
import { mayMissChildren, type Rostered, rosteredFinder } from "../../study/classroom/rostered-names";
import { hashText } from "../../study/ids";
import { nameKey } from "../../study/names";
import { isPrivateColumn } from "../../study/private-columns";
import type { Change } from "../../study/record-kind";
import { DEFAULT_DETECTOR_SETTINGS, detectorSettingsKind } from "../../study/records/detector";
import { featureRowsKind, featureTableKind } from "../../study/records/feature-table";
import { identityKind } from "../../study/records/identity";
import { newParticipant, type Participant, participantKind } from "../../study/records/participant";
import { postureRecordingKind, type PostureStream, postureStreamKind } from "../../study/records/posture";
import { possibleCodes, requireKey } from "../../study/study-key";
import { recordingOf } from "./posture-recordings";
import type { StudyInputs } from "./study-inputs";

/** `assigned` gives students for ids that matched nobody. Such an id becomes the login of a student who has none. */
export function logImport(
  log: Log,
  people: KnownPeople,
  assigned: ReadonlyMap<string, string>,
  timetable?: Timetable,
): Change[] {
  const logins: Change[] = [];
  const matches = matchLog(log, people, timetable).map((match) => {
    const chosen = people.participants.find(({ id }) => id === assigned.get(match.id));
    if (!chosen || match.participant) return match;
    const identity = people.identities.find(({ participant }) => participant === chosen.id);
    if (!identity?.login)
      logins.push(identityKind.put({ participant: chosen.id, name: identity?.name ?? "", login: match.id }));
    return { ...match, participant: chosen };
  });
  return [...logChanges(log, matches, people.identities), ...logins];
}

export function postureImport(stream: PostureStream, inputs: StudyInputs): Change[] {
  return [postureStreamKind.put(stream), postureRecordingKind.put(recordingOf(stream, inputs))];
}

/** A student whom the study lacks is added under a new code, and the file's word for them stays private. */
export function tableImport(
  file: Table,
  columns: FeatureColumns,
  people: Rostered,
): { changes: Change[]; notes: string[] } {
  if (columns.group === columns.student)
    throw new Error("The students' column cannot also be their class or school.");
  const names = people.identities.map(({ name }) => name);
  const isTelling = (column: number): boolean =>
    isPrivateColumn(
      file.header[column]!,
      columns.labels.includes(column) ? columnCells(file, column) : [],
      names,
    );
  const telling = range(file.header.length).filter(
    (column) => ![columns.group, columns.time].includes(column) && isTelling(column),
  );
  const tellingLabel = columns.labels.find(
    (column) => column === columns.student || telling.includes(column),
  );
  if (tellingLabel !== undefined)
    throw new Error(
      `The column “${file.header[tellingLabel]}” may say who a student is, so it cannot hold the states.`,
    );
  const { features, states, rows, notes } = readFeatureTable(file, {
    ...columns,
    ignored: [...columns.ignored, ...telling],
  });
  if (features.length === 0) throw new Error("The table has no column of numbers to use as a feature.");

  const find = loginMatcher(people.participants, people.identities);
  const added: Change[] = [];
  const rosteredAs = rosteredFinder(people);
  const mayMiss = mayMissChildren(people);
  const participantOf = (word: string): Participant => {
    const named = find(word);
    if (named) return named;
    const [rostered, namesake] = rosteredAs(word);
    if (namesake) throw new Error(`“${word}” could be more than one student. Use study codes.`);
    const codes = possibleCodes(people.keyring, "", nameKey(word));
    const known = rostered ?? codes.map(find).find(Boolean);
    if (known) return known;
    requireKey(people.keyring);
    if (mayMiss) {
      throw new Error(
        `“${word}” matches nobody, and may be a student whose name this device lacks. Add the class lists under Set up first.`,
      );
    }
    const fresh = newParticipant(codes[0]!);
    added.push(
      participantKind.put(fresh),
      identityKind.put({ participant: fresh.id, name: "", login: word }),
    );
    return fresh;
  };
  const participants = new Map(
    [...new Set(rows.map(({ student }) => student))].map((word) => [word, participantOf(word)]),
  );
  const groups = sort(new Set(rows.map((row) => row.group)));
  const kept = inChains(rows).filter(({ student }) => participants.get(student)!.consent !== "none");
  // In the file's order, the table's id could be checked against orders of the students' names.
  const byStudent = sort(
    group(kept, ({ student }) => participants.get(student)!.id),
    ([participant]) => participant,
  );
  const students = byStudent.map(([participant, own]) => ({
    participant,
    rows: own.map((row) => ({
      group: row.group === null ? null : groups.indexOf(row.group) + 1,
      values: Array.from(row.values, (value) => (Number.isNaN(value) ? null : value)),
      labels: row.labels,
      isFollowed: row.next !== null,
    })),
  }));
  const id = hashText(
    JSON.stringify([features, states, students.map((each) => hashText(JSON.stringify(each)))]),
  ).slice(0, 16);
  const refused = [...participants.values()].filter(({ consent }) => consent === "none").length;
  if (refused > 0)
    notes.push(`Students who were left out, as they have no consent or were withdrawn: ${refused}.`);
  const joined = added.filter(({ kind }) => kind === participantKind.name).length;
  if (joined > 0)
    notes.push(`Students who matched nobody in the study, and joined it under a new code: ${joined}.`);
  const hidden = telling.filter((column) => column !== columns.student).map((column) => file.header[column]);
  if (hidden.length > 0)
    notes.push(`Columns that may say who a student is were left out: ${hidden.join(", ")}.`);
  return {
    changes: [
      ...added,
      featureTableKind.put({ id, features, states }),
      ...students.map((own) => featureRowsKind.put({ ...own, table: id })),
    ],
    notes,
  };
}

/** The demo's logs and posture. They are made when the tab first opens, so that the demo itself opens quickly. */
export function demoImport(inputs: StudyInputs): Change[] {
  const { log, streams } = simulatedStreams(inputs.observations, DEMO_SEED);
  const people = { participants: [...inputs.participants.values()], identities: [] };
  return [
    detectorSettingsKind.put(DEFAULT_DETECTOR_SETTINGS),
    ...logImport(log, people, new Map()),
    ...streams.flatMap((stream) => postureImport(stream, inputs)),
  ];
}

/** Each row straight before its next one. */
function inChains<Row extends { next: number | null }>(rows: readonly Row[]): Row[] {
  const followers = new Set(rows.map(({ next }) => next));
  return rows.flatMap((first, at) => {
    const chain = followers.has(at) ? [] : [first];
    for (const row of chain) if (row.next !== null) chain.push(rows[row.next]!);
    return chain;
  });
}
