import { type FileHandle, open } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError } from "commander";
import { findColumn } from "../formats/columns";
import { readFeatureTable } from "../formats/feature-table";
import { splitList } from "../formats/rating-scale";
import { unpacked } from "../formats/table";
import { skippedNotes } from "../formats/table-shape";
import { planComparison } from "../learn/detectors/comparison";
import { DEFAULT_SEED } from "../learn/detectors/examples";
import { MODEL_NAMES, type ModelName } from "../learn/detectors/models";
import { reportOn } from "../learn/detectors/report";
import { detectorsJson, detectorsText, scoresCsv } from "./detectors-text";
import { inputTable, printNotes } from "./input-file";
import { runOnThreads } from "./thread-pool";

interface Flags {
  student: string;
  labels: string[];
  ignore?: string[];
  group?: string;
  time?: string;
  models?: ModelName[];
  priorStates?: boolean;
  modalities?: boolean;
  seed: number;
  scores?: string;
  json?: boolean;
  sheet?: string;
}

export function addDetectors(program: Command): void {
  program
    .command("detectors")
    .description("compare affect detectors on a feature table, by nested cross-validation over students")
    .argument(
      "<file>",
      "CSV, TSV or XLSX: a row for each observation; every other numeric column is a feature",
    )
    .requiredOption("--student <column>", "who was observed")
    .requiredOption(
      "--labels <a,b>",
      "a column of 0 and 1 for each state, or one column of states' names",
      splitList,
    )
    .option("--ignore <x,y>", "columns that are not features, such as ids", splitList)
    .option("--group <column>", "class or school: adds the group-only baseline and the within-group AUC")
    .option("--time <column>", "orders each student's rows, which multi-task models need")
    .option(
      "--models <m,n>",
      `"all", or some of: ${MODEL_NAMES.join(", ")} (default: recommended)`,
      modelNames,
    )
    .option(
      "--prior-states",
      "add the previous observation's state as an input, which a live detector cannot have",
    )
    .option("--modalities", "also fit the first model on the posture_ and log_ columns alone")
    .option("--seed <n>", "decides the folds and every other random choice", wholeNumber, DEFAULT_SEED)
    .option("--scores <file>", "write each row's line, fold and out-of-fold scores to this new CSV file")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--json", "print JSON")
    .action(async (file: string, flags: Flags) => {
      const table = unpacked(await inputTable(file, flags));
      const column = (name: string | undefined): number => {
        if (name === undefined) return -1;
        const found = table.header.includes(name)
          ? table.header.indexOf(name)
          : findColumn(table.header, [name]);
        if (found < 0) throw new Error(`The table has no column "${name}".`);
        return found;
      };
      const { notes, ...examples } = readFeatureTable(table, {
        student: column(flags.student),
        labels: [...new Set(flags.labels.map(column))],
        ignored: (flags.ignore ?? []).map(column),
        group: column(flags.group),
        time: column(flags.time),
      });
      const plan = planComparison(examples, {
        models: flags.models ?? ["recommended"],
        usesPriorStates: Boolean(flags.priorStates),
        splitsModalities: Boolean(flags.modalities),
        seed: flags.seed,
      });
      const leftOut = plan.leftOut.map(({ state, reason }) => `${state} is left out: it has ${reason}.`);
      printNotes([...skippedNotes(table), ...notes, ...leftOut]);
      // Opened first, so that a path that cannot be written is refused before the long part, and no file is replaced.
      const scoresFile = flags.scores ? await newFile(flags.scores) : null;
      const results = await runOnThreads(plan, availableParallelism());
      await scoresFile?.writeFile(
        scoresCsv(
          plan,
          results,
          examples.rows.map(({ line }) => line),
        ),
      );
      await scoresFile?.close();
      const report = reportOn(plan, results);
      console.log(flags.json ? JSON.stringify(detectorsJson(report)) : detectorsText(report));
    });
}

function newFile(path: string): Promise<FileHandle> {
  return open(path, "wx").catch((error: NodeJS.ErrnoException) => {
    const why =
      error.code === "EEXIST" ? "exists already, and is never replaced" : `cannot be written (${error.code})`;
    throw new Error(`The file "${path}" ${why}. Give --scores another name.`, { cause: error });
  });
}

function modelNames(text: string): ModelName[] {
  const names = splitList(text.toLowerCase());
  if (names.includes("all")) return MODEL_NAMES;
  const known = names.flatMap((name) => MODEL_NAMES.find((each) => each === name) ?? []);
  if (known.length === 0 || known.length < names.length)
    throw new InvalidArgumentError(`The models are ${MODEL_NAMES.join(", ")}.`);
  return [...new Set(known)];
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}
