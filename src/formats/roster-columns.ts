import { columnCells, columnKey, findColumn } from "./columns";
import type { Table } from "./table";

export const COLUMN_USES = {
  none: "Leave out",
  name: "Name",
  firstName: "First name",
  lastName: "Last name",
  login: "Login or school ID",
  code: "Study code (shared)",
  seat: "Seat",
  className: "Class",
  consent: "Consent",
  optOut: "Opted out",
} as const;

export type ColumnUse = keyof typeof COLUMN_USES;

const OWNERS = ["student ", "pupil ", "child ", "student's ", "pupil's ", "child's ", "legal "];
const NAMES = {
  name: [
    ...bareOrOwned("name", "full name", "names"),
    "display name",
    "last, first",
    "student",
    "students",
    "pupil",
    "pupils",
    "child",
  ],
  firstName: bareOrOwned("first name", "given name", "forename", "first"),
  lastName: bareOrOwned("last name", "family name", "surname", "last"),
  login: bareOrOwned(
    "login",
    "username",
    "login name",
    "login id",
    "user id",
    "user",
    "email",
    "email address",
  ),
};
/** A school's own number identifies a child as surely as a login does, so it is just as private. */
const SCHOOL_NUMBERS = [...owned("number", "id", "no", "id number", "code"), "sis id", "upn"];
const HEADINGS: Record<Exclude<ColumnUse, "none" | "consent" | "optOut">, string[]> = {
  ...NAMES,
  login: [...NAMES.login, ...SCHOOL_NUMBERS],
  code: ["study code", "participant code", "participant id", "study id", "research id", "pseudonym", "code"],
  seat: ["seat", "seat number", "seat no", "desk", "desk number"],
  className: [
    "class",
    "class name",
    "classroom",
    "section",
    "section name",
    "period",
    "homeroom",
    "form",
    "class id",
  ],
};
const ALL_HEADINGS = new Set(Object.values(HEADINGS).flat().map(columnKey));

const CONSENT = /consent|permission|assent/;
const OPT_OUT =
  /opt(ed|s)?out|refus|declin|withdr[ae]w|^(no|non|without|not)(consent|permission)|(consent|permission)(denied|withheld)/;
const SECRET = /\b(pass ?(word|code|phrase)s?|pass|pwd?|pin|d ?o ?b|born|bday)\b|password|birth/;

const YES = new Set(["yes", "y", "true", "1", "✓", "✔", "☑"]);
const NO = new Set(["no", "n", "false", "0", "☐"]);
const GIVEN = new Set(["given", "granted", "consented", "consent", "signed", "opted in", "opt in"]);
const NOT_GIVEN = new Set([
  "none",
  "no consent",
  "not given",
  "refused",
  "declined",
  "denied",
  "withdrawn",
  "pending",
  "not returned",
  "opted out",
  "opt out",
]);

export function isRosterHeader(cells: readonly string[]): boolean {
  const filled = cells.filter(Boolean);
  const known = filled.filter(
    (cell) => ALL_HEADINGS.has(columnKey(cell)) || consentUse(cell) || isSecret(cell),
  );
  const namesChildren = filled.some(
    (cell) => identifiesChild(cell) || findColumn([cell], [...HEADINGS.code, ...SCHOOL_NUMBERS]) === 0,
  );
  const mayBeSurname = filled.length > 1 && /^(child|last|first|pupil)$/i.test(known[0] ?? "");
  return known.length >= 2 || (namesChildren && !mayBeSurname);
}

/** Passwords and birthdates. */
export function isSecret(heading: string): boolean {
  return SECRET.test(heading.toLowerCase().replaceAll(/[^a-z]+/g, " "));
}

export function identifiesChild(heading: string): boolean {
  return findColumn([heading], Object.values(NAMES).flat()) === 0;
}

/** Whether a cell of a consent or opt-out column lets the child be observed. Undefined where it is not understood. */
export function readConsent(cell: string, use: "consent" | "optOut"): boolean | undefined {
  const word = cell
    .toLowerCase()
    .replaceAll(/([\s_.-]|\uFE0F)+/g, " ")
    .trim();
  if (YES.has(word)) return use === "consent";
  if (NO.has(word) || cell === "") return use === "optOut";
  if (use === "optOut") return word.startsWith("opt") && NOT_GIVEN.has(word) ? false : undefined;
  if (GIVEN.has(word)) return true;
  return NOT_GIVEN.has(word) ? false : undefined;
}

/** A first guess at each column's use. Only a heading makes a column shared: a guess from its cells could leak a name. */
export function guessUses(table: Pick<Table, "header" | "rows">): ColumnUse[] {
  const { header } = table;
  if (!header.some(Boolean)) return guessFromCells(header.map((_, column) => columnCells(table, column)));
  const uses = header.map((heading): ColumnUse => consentUse(heading) ?? "none");
  for (const [use, headings] of Object.entries(HEADINGS)) {
    const column = findColumn(header, headings);
    if (column >= 0) uses[column] = use as ColumnUse;
  }
  const name = uses.indexOf("name");
  if (name < 0) return header.length === 1 && uses[0] === "none" ? ["name"] : uses;
  const [hasFirst, hasLast] = [uses.includes("firstName"), uses.includes("lastName")];
  if (hasFirst && hasLast) uses[name] = "none";
  else if (hasFirst || hasLast) uses[name] = hasFirst ? "lastName" : "firstName";
  return uses;
}

function guessFromCells(columns: string[][]): ColumnUse[] {
  const uses = columns.map((cells): ColumnUse => {
    const answers = cells.filter((cell) => /\D/.test(cell) && readConsent(cell, "consent") !== undefined);
    return answers.length > 0 && answers.length * 2 >= cells.filter(Boolean).length ? "consent" : "none";
  });
  const share = (column: number, pattern: RegExp): number => {
    const cells = columns[column]?.filter(Boolean) ?? [];
    return cells.filter((cell) => pattern.test(cell)).length / cells.length;
  };
  const isWords = (column: number): boolean =>
    uses[column] === "none" && share(column, /^\p{L}[\p{L}\p{M} .'’-]*$/u) > 0.8;
  const first = uses.findIndex((use, column) => use === "none" && share(column, /\p{L}{2}/u) > 0.5);
  if (first < 0) return uses[0] === "none" ? uses.with(0, "login") : uses;
  if (!isWords(first + 1) || share(first, /\s/) > 0.5) return uses.with(first, "name");
  return uses.with(first, "firstName").with(first + 1, "lastName");
}

function consentUse(heading: string): ColumnUse | null {
  const key = columnKey(heading);
  if (/date|notes?$|comments?$/.test(key)) return null;
  if (OPT_OUT.test(key)) return "optOut";
  return CONSENT.test(key) ? "consent" : null;
}

function bareOrOwned(...headings: string[]): string[] {
  return [...headings, ...owned(...headings)];
}

function owned(...headings: string[]): string[] {
  return OWNERS.flatMap((owner) => headings.map((heading) => owner + heading));
}
