import { group } from "d3-array";
import { naturalKey } from "../ids";
import { nameKey, namesOverlap } from "../names";
import { codeFor, type Keyring, possibleCodes } from "../study-key";
import { nameOf, type Roster, studentsOf, type Student, type StudentDetails } from "./roster";

/** One row of a class list. Any of its texts but the class may be empty. */
export interface RosterEntry extends StudentDetails {
  /** Null for a student who was typed in alone. */
  line: number | null;
  className: string;
  code: string;
}

/** An entry with its study code, and the student of the class whom it describes, if there is one. */
export interface Match {
  entry: RosterEntry;
  code: string;
  student: Student | undefined;
}

interface Row {
  entry: RosterEntry;
  name: string;
  login: string;
}

/**
 * Decides who is who in one class, surest evidence first, and refuses where it would have to guess. The order of the
 * rows never matters, so two devices with one list agree however it is sorted.
 */
export function matchEntries(
  roster: Roster,
  keyring: Keyring,
  classId: string,
  entries: readonly RosterEntry[],
): Match[] {
  const students = studentsOf(roster, classId);
  const rows = entries.map((entry) => ({ entry, name: nameKey(entry.name), login: naturalKey(entry.login) }));
  refuseRepeats(rows);
  const rowsByName = group(rows, (row) => row.name);
  const codeFrom = (...parts: string[]): string => codeFor(keyring, roster.participants, classId, ...parts);
  const byId = new Map(students.map((student) => [student.participant.id, student]));
  const byName = group(students, (student) => nameKey(student.name));
  const byLogin = group(students, (student) => naturalKey(student.login));
  const withCode = (code: string): Student[] => [byId.get(naturalKey(code)) ?? []].flat();
  const codedAs = (...parts: string[]): Student[] =>
    possibleCodes(keyring, classId, ...parts).flatMap(withCode);

  const matched = new Map<Row, Student>();
  const taken = new Set<Student>();
  const free = (candidates: Student[] = []): Student[] =>
    [...new Set(candidates)].filter((one) => !taken.has(one));
  const pair = (row: Row, candidates: Student[] | undefined): void => {
    const [student, rival] = free(candidates);
    if (!student || rival) return;
    matched.set(row, student);
    taken.add(student);
  };
  const open = (): Row[] => rows.filter((row) => !row.entry.code && !matched.has(row));

  for (const row of rows) if (row.entry.code) pair(row, withCode(row.entry.code));
  for (const row of rows) {
    const [holder] = row.entry.code && !matched.has(row) ? free(codedAs(row.name, "")) : [];
    if (holder) throw codeCannotChange(row, holder);
  }
  for (const row of open().filter(({ login }) => login)) {
    pair(row, codedAs(row.name, row.login));
    if (!matched.has(row))
      pair(
        row,
        byLogin.get(row.login)?.filter(({ name }) => nameKey(name) === row.name),
      );
  }

  // In a list of the whole class a known name with another login is a correction. On its own it is a namesake.
  const isWholeList = rows.filter(({ name }) => name && byName.has(name)).length > 1;
  for (const [name, namesakes] of group(open(), (row) => row.name)) {
    // The code finds a student whose name this device lacks, or one renamed here whom no name accounts for.
    const byCode = codedAs(name, "").filter(
      (one) => !one.name || !(byName.has(name) || rowsByName.has(nameKey(one.name))),
    );
    const candidates = name ? free([...(byName.get(name) ?? []), ...byCode]) : [];
    const unlogged = {
      rows: namesakes.filter((row) => !row.login),
      students: candidates.filter((one) => !one.login),
    };
    const [row, rival] = namesakes as [Row, Row?];
    if (candidates.length === 0) continue;
    if (!rival && candidates.length === 1) {
      if (isWholeList || unlogged.rows.length + unlogged.students.length > 0) pair(row, candidates);
    } else if (unlogged.rows[0] && unlogged.students.length === 1) pair(unlogged.rows[0], unlogged.students);
    else if (unlogged.rows.length + unlogged.students.length > 0) throw whichNamesake(row, candidates);
  }
  for (const row of open().filter(({ login }) => login)) {
    const candidates = [...(byLogin.get(row.login) ?? []), ...codedAs("", row.login)];
    pair(
      row,
      candidates.filter(({ name }) => namesOverlap(name, row.entry.name)),
    );
  }
  // An import keeps whatever the file called a child as their name, even a login.
  const importedAs = ({ entry, login }: Row): Student[] =>
    free(importedCodes(keyring, entry).flatMap(withCode)).filter(
      ({ name }) => !name || naturalKey(name) === login,
    );
  for (const [student, [row, rival]] of group(open(), (each) => importedAs(each)[0])) {
    if (student && rival) throw whichNamesake(rival, [student]);
    if (student && row) pair(row, [student]);
  }

  return rows.map((row) => {
    const student = matched.get(row);
    const given = student?.participant.code ?? row.entry.code;
    if (given) return { entry: row.entry, code: given, student };
    const needsLogin = !row.name || byName.has(row.name) || rowsByName.get(row.name)?.length !== 1;
    let code = codeFrom(row.name, needsLogin ? row.login : "");
    // Held by a student who has since been renamed.
    while (byId.has(naturalKey(code))) code = codeFrom(code, row.login);
    return { entry: row.entry, code, student };
  });
}

/** A withdrawn student's name is erased, so they are known only by a code that their entry would have been given. */
export function hasWithdrawn(
  { withdrawn }: Roster,
  keyring: Keyring,
  classId: string,
  match: Match,
): boolean {
  if (match.student || withdrawn.size === 0) return false;
  const [name, login] = [nameKey(match.entry.name), naturalKey(match.entry.login)];
  const spellings = match.entry.code
    ? []
    : [
        [name, ""],
        [name, login],
        ["", login],
      ];
  const codes = [
    match.code,
    ...spellings.flatMap((parts) => possibleCodes(keyring, classId, ...parts)),
    ...(match.entry.code ? [] : importedCodes(keyring, match.entry)),
  ];
  return codes.some((code) => withdrawn.has(naturalKey(code)));
}

export function entryError({ line }: Pick<RosterEntry, "line">, message: string): Error {
  return new Error(line === null ? message : `Line ${line}: ${message}`);
}

/** What an import would have made of their name or login. It knows no class. */
export function importedCodes(keyring: Keyring, { name, login }: RosterEntry): string[] {
  return [name, login].flatMap((word) => (word ? possibleCodes(keyring, "", nameKey(word)) : []));
}

function refuseRepeats(rows: readonly Row[]): void {
  const seen = new Map<string, RosterEntry>();
  for (const { entry, name, login } of rows) {
    const key = JSON.stringify(entry.code ? naturalKey(entry.code) : [name, login]);
    const first = seen.get(key);
    if (first) {
      const lines = `Lines ${first.line} and ${entry.line}`;
      throw new Error(
        entry.code
          ? `${lines} both have the study code “${entry.code}”. Each student needs their own.`
          : `${lines} both say “${entry.name || entry.login}”. If they are two students, tell them apart with an ` +
              "initial, a login or a study code. If not, delete one line.",
      );
    }
    seen.set(key, entry);
  }
}

function codeCannotChange({ entry }: Row, student: Student): Error {
  return entryError(
    entry,
    `“${entry.name}” is already in seat ${student.seat.label} with the study code ${student.participant.code}. ` +
      "A code cannot change: leave it out, or remove the student first.",
  );
}

function whichNamesake({ entry }: Row, students: readonly Student[]): Error {
  const known = students.map((student) => `“${nameOf(student)}” in seat ${student.seat.label}`).join(" and ");
  return entryError(
    entry,
    `More than one student is called “${entry.name}”, and the class already has ${known}. ` +
      "Give each a login, both on the roster and in this list, or add their study codes to the list.",
  );
}
