import { group } from "d3-array";
import type { Observation } from "../records/observation";
import type { ImportedRow } from "./import-observations";

type Known = Pick<Observation, "participant" | "codes"> & Partial<Pick<Observation, "original">>;

/** A file's rows, against those that the study has of the same lesson. The rest are there already. */
export interface RowComparison {
  added: ImportedRow[];
  unusable: { line: number; text: string }[];
}

/** A file that was imported before, or a log that has since grown: a student's rows pair off in order. */
export function compareWithImported(rows: readonly ImportedRow[], known: readonly Known[]): RowComparison {
  const ofStudent = group(known, (row) => (row.original ?? row).participant);
  const turns = new Map([...ofStudent].map(([participant, own]) => [participant, own.values()]));
  const partners = rows.map(({ participant }) => turns.get(participant)?.next().value);
  const firstNew = Math.max(known.length, partners.findLastIndex(Boolean) + 1);
  const unusable = rows.slice(0, firstNew).flatMap((row, index) => {
    const partner = partners[index];
    if (!partner) return { line: row.line, text: "The study has this lesson, without this row." };
    return isPartOf(row, partner)
      ? []
      : { line: row.line, text: "The study has this row, with other codes." };
  });
  return { added: rows.slice(firstNew), unusable };
}

/** The study's own export, which may lack any row or code of the lesson and has none that is new. */
export function compareWithExported(rows: readonly ImportedRow[], known: readonly Known[]): RowComparison {
  const unmatched = new Set(known);
  const ofStudent = group(known, ({ participant }) => participant);
  const amended = known.filter(({ original }) => original);
  const unusable = rows.flatMap((row) => {
    const fits = (each: Known): boolean => unmatched.has(each) && isPartOf(row, each);
    const partner = ofStudent.get(row.participant)?.find(fits) ?? amended.find(fits);
    if (partner) unmatched.delete(partner);
    return partner
      ? []
      : { line: row.line, text: "It comes from a lesson of this study, which it cannot change." };
  });
  return { added: [], unusable };
}

function isPartOf(row: ImportedRow, known: Known): boolean {
  return [known, known.original].some(
    (version) =>
      version?.participant === row.participant &&
      Object.entries(row.codes).every(([dimension, code]) => version.codes[dimension] === code),
  );
}
