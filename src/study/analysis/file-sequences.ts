import { greatest } from "d3-array";
import type { AnnotationStream } from "../annotation-stream";
import type { Annotation, Remark } from "../exchange/annotation";
import { ImportChoices, wordKey } from "../exchange/import-choices";
import { gatherLessons } from "../exchange/import-observations";
import { ImportedPeople } from "../exchange/import-people";
import type { ImportPlan } from "../exchange/import-plan";
import { ImportedScheme } from "../exchange/import-scheme";
import { withoutPointZero } from "../point-zero";
import type { Dimension } from "../records/scheme";
import type { Keyring } from "../study-key";
import { chainsOf, type Turn } from "./chains";

export interface FileSequences {
  dimension: string;
  /** As the file most often spells them, and in the order in which it first has them. */
  states: string[];
  /** Each student's chains, as positions in `states`. */
  students: number[][][];
  problems: Remark[];
  warnings: Remark[];
}

/** What can be held at once: the codes of one stretch of the file, its students, and the spellings of its codes. */
const MOST_HELD = { codes: 4_000_000, students: 1_000_000, spellings: 1_000_000 };

/** A file's observations as chains, read as an import into a new study reads them. */
export function fileSequences(
  file: AnnotationStream,
  options: { dimension?: string; longestGapMs: number | null },
): FileSequences {
  const choices = new ImportChoices();
  // Nothing is stored, so the key need be no secret.
  const keyring: Keyring = {
    study: "",
    keys: [{ check: "", isRetired: false }],
    held: [{ check: "", secret: "" }],
  };
  const people = new ImportedPeople({ keyring, coders: [], participants: [], identities: [] }, choices);
  const scheme = new ImportedScheme([{ version: 1, dimensions: [] }], choices);
  const problems: ImportPlan["problems"] = [];
  const { spellings, stretchEnds } = survey(file.annotations);
  const words = new Map(Array.from(spellings.keys(), (code) => [code, stateWord(code, spellings.has("+"))]));
  /** By dimension and student. Which dimension is meant may be known only at the end. */
  const chains = new Map<string, Map<string, number[][]>>();
  const order = new OrderCheck();
  let hasStudents = false;

  for (const annotations of stretches(file.annotations, stretchEnds, words)) {
    const lessons = gatherLessons({ path: "", file: { ...file, annotations } }, { people, scheme }, problems);
    hasStudents ||= lessons.length > 0;
    const { dimensions } = scheme.scheme;
    const dimension = namedDimension(dimensions, options.dimension) ?? dimensions[0];
    if (!dimension) continue;
    const positions = new Map<string | undefined, number>(
      dimension.codes.map(({ id }, index) => [id, index]),
    );
    const turns = lessons.map(({ rows }) =>
      rows.map(({ participant, timeMs, codes, line }) => {
        return { participant, timeMs, line, pauses: 0, state: positions.get(codes[dimension.id]) ?? -1 };
      }),
    );
    if (
      options.longestGapMs !== null &&
      turns.flat().some(({ timeMs, state }) => timeMs === null && state >= 0)
    )
      throw new Error("A limit on gaps needs a time in every row.");
    if (!chains.has(dimension.id)) chains.set(dimension.id, new Map());
    const students = chains.get(dimension.id)!;
    for (const chain of chainsOf(turns, ({ state }) => state >= 0, options.longestGapMs).flat()) {
      const { participant } = chain[0]!;
      if (!students.has(participant)) students.set(participant, []);
      students.get(participant)!.push(chain.map(({ state }) => state));
      order.add(chain);
    }
  }

  if (!hasStudents) throw new Error("No row of the file names a student.");
  const dimension = pickDimension(scheme.scheme.dimensions, options.dimension);
  if (scheme.overgrown?.id === dimension.id)
    throw new Error(`“${dimension.name}” has too many different values to be codes.`);
  const usualSpelling = (name: string): string =>
    greatest(
      [...spellings].filter(([code]) => wordKey(words.get(code)!) === wordKey(name)),
      ([, count]) => count,
    )![0];
  return {
    dimension: dimension.name,
    states: dimension.codes.map(({ name }) => usualSpelling(name)),
    students: [...(chains.get(dimension.id)?.values() ?? [])],
    problems,
    warnings: order.warnings,
  };
}

/**
 * Counts each spelling of a code, and finds where the file can be cut: after the annotations at `stretchEnds`, no
 * earlier source comes again. A file in order of lesson is then never held whole.
 */
function survey(annotations: Iterable<Annotation>): {
  spellings: Map<string, number>;
  stretchEnds: number[];
} {
  const spellings = new Map<string, number>();
  const students = new Set<string>();
  const firsts = new Map<string, number>();
  const stretchEnds: number[] = [];
  let index = 0;
  for (const { source, participant, code } of annotations) {
    spellings.set(code, (spellings.get(code) ?? 0) + 1);
    checkCount(spellings.size, MOST_HELD.spellings, "different codes");
    checkCount(students.add(participant).size, MOST_HELD.students, "students");
    if (!firsts.has(source)) firsts.set(source, index);
    while (stretchEnds.length > 0 && stretchEnds.at(-1)! >= firsts.get(source)!) stretchEnds.pop();
    const length = index - (stretchEnds.at(-1) ?? -1);
    checkCount(length, MOST_HELD.codes, "codes in one lesson, or in lessons whose rows are mixed");
    stretchEnds.push(index++);
  }
  return { spellings, stretchEnds };
}

function checkCount(count: number, most: number, what: string): void {
  if (count > most) throw new Error(`The file can have at most ${most.toLocaleString("en")} ${what}.`);
}

function* stretches(
  annotations: Iterable<Annotation>,
  ends: readonly number[],
  words: ReadonlyMap<string, string>,
): Generator<Annotation[]> {
  let stretch: Annotation[] = [];
  let [index, done] = [0, 0];
  for (const each of annotations) {
    const [code, participant] = [words.get(each.code)!, withoutPointZero(each.participant)];
    stretch.push(
      code === each.code && participant === each.participant ? each : { ...each, code, participant },
    );
    if (index++ < ends[done]!) continue;
    yield stretch;
    stretch = [];
    done++;
  }
}

/** A dash is a blank, except on a scale of plus and minus. */
function stateWord(code: string, hasPlus: boolean): string {
  return /^[-–—]+$/.test(code) && !hasPlus ? "" : code;
}

/** Chains follow the order of rows, so a file that was sorted by something else, or pasted twice, gives other chains. */
class OrderCheck {
  readonly #backwards = { line: 0, count: 0 };
  readonly #repeats = { line: 0, count: 0 };

  add(chain: readonly (Turn & { line: number })[]): void {
    for (let at = 1; at < chain.length; at++) {
      const [beforeMs, { timeMs, line }] = [chain[at - 1]!.timeMs, chain[at]!];
      if (beforeMs === null || timeMs === null || timeMs > beforeMs) continue;
      const found = timeMs < beforeMs ? this.#backwards : this.#repeats;
      if (found.count++ === 0) found.line = line;
    }
  }

  get warnings(): Remark[] {
    const remark = (
      { line, count }: { line: number; count: number },
      what: string,
      advice: string,
    ): Remark[] =>
      count === 0
        ? []
        : [
            {
              line,
              text: `A student's time ${what}${count > 1 ? `, here and in ${count - 1} more places` : ""}. ${advice}`,
            },
          ];
    return [
      ...remark(
        this.#backwards,
        "runs backwards",
        "Transitions follow the order of rows, so sort the file if that is not the order observed.",
      ),
      ...remark(this.#repeats, "is the same as in their last row", "Each row counts as an observation."),
    ];
  }
}

function namedDimension(dimensions: readonly Dimension[], wanted = "affect"): Dimension | undefined {
  return dimensions.find(({ name }) => wordKey(name) === wordKey(wanted));
}

function pickDimension(dimensions: readonly Dimension[], wanted: string | undefined): Dimension {
  if (dimensions.length === 0) throw new Error("The file holds no codes.");
  const found =
    namedDimension(dimensions, wanted) ??
    (wanted === undefined && dimensions.length === 1 ? dimensions[0] : undefined);
  if (found) return found;
  const names = dimensions.slice(0, 12).map(({ name }) => name);
  throw new Error(
    `No dimension is named “${wanted ?? "affect"}”. Give --dimension one of: ${names.join(", ")}.`,
  );
}
