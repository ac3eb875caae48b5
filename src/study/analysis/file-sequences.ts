import { greatest, rollups } from "d3-array";
import type { AnnotationFile, Remark } from "../exchange/annotation";
import { ImportChoices, wordKey } from "../exchange/import-choices";
import { gatherLessons } from "../exchange/import-observations";
import { ImportedPeople } from "../exchange/import-people";
import type { ImportPlan } from "../exchange/import-plan";
import { ImportedScheme } from "../exchange/import-scheme";
import type { Dimension } from "../records/scheme";
import type { Keyring } from "../study-key";
import { chainsOf } from "./chains";

export interface FileSequences {
  dimension: string;
  /** As the file most often spells them, and in the order in which it first has them. */
  states: string[];
  /** Each student's chains, as positions in `states`. */
  students: number[][][];
  problems: Remark[];
}

/** A file's observations as chains, read as an import into a new study reads them. */
export function fileSequences(
  file: AnnotationFile,
  options: { dimension?: string; longestGapMs: number | null },
): FileSequences {
  const choices = new ImportChoices();
  const keyring: Keyring = { study: "", check: undefined, held: [{ check: "", secret: "" }] };
  const people = new ImportedPeople({ keyring, coders: [], participants: [], identities: [] }, choices);
  const scheme = new ImportedScheme([{ version: 1, dimensions: [] }], choices);
  const problems: ImportPlan["problems"] = [];
  const lessons = gatherLessons({ path: "", file }, { people, scheme }, problems);
  if (lessons.length === 0) throw new Error("No row of the file names a student.");
  const dimension = pickDimension(scheme.scheme.dimensions, options.dimension);
  if (scheme.overgrown?.id === dimension.id)
    throw new Error(`“${dimension.name}” has too many different values to be codes.`);

  const positions = new Map<string | undefined, number>(dimension.codes.map(({ id }, index) => [id, index]));
  const turns = lessons.map(({ rows }) =>
    rows.map(({ participant, timeMs, codes }) => {
      return { participant, timeMs, pauses: 0, state: positions.get(codes[dimension.id]) ?? -1 };
    }),
  );
  if (
    options.longestGapMs !== null &&
    turns.flat().some(({ timeMs, state }) => timeMs === null && state >= 0)
  )
    throw new Error("A limit on gaps needs a time in every row.");
  const spellings = rollups(
    file.annotations,
    ({ length }) => length,
    ({ code }) => code,
  );
  const usualSpelling = (name: string): string =>
    greatest(
      spellings.filter(([code]) => wordKey(code) === wordKey(name)),
      ([, count]) => count,
    )![0];
  return {
    dimension: dimension.name,
    states: dimension.codes.map(({ name }) => usualSpelling(name)),
    students: chainsOf(turns, ({ state }) => state >= 0, options.longestGapMs).map((chains) =>
      chains.map((chain) => chain.map(({ state }) => state)),
    ),
    problems,
  };
}

function pickDimension(dimensions: readonly Dimension[], wanted: string | undefined): Dimension {
  if (dimensions.length === 0) throw new Error("The file holds no codes.");
  const named = dimensions.find(({ name }) => wordKey(name) === wordKey(wanted ?? "affect"));
  const found = named ?? (wanted === undefined && dimensions.length === 1 ? dimensions[0] : undefined);
  if (found) return found;
  const names = dimensions.slice(0, 12).map(({ name }) => name);
  throw new Error(
    `No dimension is named “${wanted ?? "affect"}”. Give --dimension one of: ${names.join(", ")}.`,
  );
}
