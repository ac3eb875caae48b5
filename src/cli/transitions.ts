import { type Command, InvalidArgumentError } from "commander";
import { benjaminiHochberg } from "../stats/benjamini-hochberg";
import { formatDecimal, formatP } from "../stats/estimate";
import { pOrNull } from "../stats/t-tests";
import { bothP, permutationCount, permutedP, transitions } from "../stats/transitions";
import { type FileSequences, fileSequences } from "../study/analysis/file-sequences";
import { checkRemarks, readAnnotations, type ReadingOptions, withReadingOptions } from "./annotation-input";
import { printable, textTable } from "./text-table";

type Options = ReadingOptions & { json?: boolean; dimension?: string; maxGap?: number };

export function addTransitions(program: Command): void {
  withReadingOptions(program.command("transitions"))
    .description("print L and L* for each pair of states in a file of observations")
    .argument("<file>", "a HART log, or a table such as studentid,msoffsetfromstart,affect")
    .option("--dimension <name>", "the dimension to follow (default: affect, or the only one)")
    .option(
      "--max-gap <seconds>",
      "end a chain where a student's observations lie further apart",
      parseSeconds,
    )
    .option("--json", "print JSON")
    .action(async (path: string, options: Options) => {
      const file = await readAnnotations(path, { ...options, areLessons: true });
      const longestGapMs = options.maxGap === undefined ? null : options.maxGap * 1000;
      const sequences = fileSequences(file, { dimension: options.dimension, longestGapMs });
      checkRemarks(
        [...file.problems, ...sequences.problems],
        [...file.warnings, ...sequences.warnings],
        options,
      );
      if (!sequences.students.some((chains) => chains.some((chain) => chain.length > 1)))
        throw new Error("No student has two coded observations in a row, so there are no transitions.");
      console.log(options.json ? asJson(sequences) : asText(sequences));
    });
}

function asJson(sequences: FileSequences): string {
  return JSON.stringify(transitionRows(sequences, permutedP(sequences.students, sequences.states.length)));
}

function transitionRows({ students, states }: FileSequences, permuted: (number | null)[]) {
  return transitions(students, states.length).map(({ prev, next, L, Lstar }, index) => ({
    prev: states[prev]!,
    next: states[next]!,
    nL: L.students,
    L: L.mean,
    pL: pOrNull(L.test),
    pLpermuted: permuted[index] ?? null,
    nLstar: Lstar.students,
    Lstar: Lstar.mean,
    pLstar: pOrNull(Lstar.test),
  }));
}

function asText(sequences: FileSequences): string {
  const { dimension, students, states } = sequences;
  const { L, Lstar } = bothP(students, states.length);
  const rows = transitionRows(sequences, L);
  const [adjustedL, adjustedLstar] = [benjaminiHochberg(L), benjaminiHochberg(Lstar)];
  const mean = (value: number | null): string => (value === null ? "undefined" : formatDecimal(value, 3));
  const p = (value: number | null | undefined): string => (typeof value === "number" ? formatP(value) : "");
  const lines = rows.map((row, index) => [
    `${row.prev} -> ${row.next}`,
    String(row.nLstar),
    mean(row.Lstar),
    p(row.pLstar),
    p(adjustedLstar[index]),
    String(row.nL),
    mean(row.L),
    p(row.pLpermuted),
    p(adjustedL[index]),
    p(row.pL),
  ]);
  return [
    `${printable(dimension)}: ${students.length} student${students.length === 1 ? "" : "s"}`,
    textTable([["Transition", "n", "L*", "p", "adjusted", "n", "L", "p", "adjusted", "t-test p"], ...lines]),
    `L* has a t-test against 0, and L a test by ${permutationCount(students, states.length)} permutations within students.`,
    "Both are adjusted by Benjamini-Hochberg, L* from the larger of its p and a permutation test's.",
    "The t-test on L is only for comparison with older papers.",
  ].join("\n");
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}
