import { range } from "d3-array";
import type { TimeUnit } from "../../formats/annotation-columns";
import { type RatingsOptions, readRatings } from "../../formats/ratings-table";
import { readLongTable, unpacked } from "../../formats/table";
import { timedCodes } from "../../formats/timed-codes";
import { holdsTimedEvents, readTimedEvents } from "../../formats/timed-events";
import type { Timing } from "../../stats/timed-agreement";
import { type Report, reportOn, type ReportSource } from "../common/reliability/reliability-report";

const SHARE_FOR_READING = 0.4;

export interface TableChoices extends RatingsOptions {
  timeUnit?: TimeUnit;
  lengthMs?: number;
  timing: Timing;
  /** Names of coders to pass over. */
  without: readonly string[];
}

/** A table that cannot be read still tells its kind, so that the screen can offer the choices that would fix it. */
export type TableResult = { kind: "ratings" | "events" } & (
  | { report: Report; notes: string[] }
  | { problem: string }
);

export async function tableReport(
  file: Blob,
  choices: TableChoices,
  onProgress: (share: number) => void,
): Promise<TableResult> {
  const table = await readLongTable(file, { onProgress: (share) => onProgress(share * SHARE_FOR_READING) });
  const kind = holdsTimedEvents(table.header) ? "events" : "ratings";

  function read(): ReportSource & { notes: string[] } {
    if (kind === "events") {
      return {
        ...timedCodes(readTimedEvents(unpacked(table), choices.timeUnit), choices.lengthMs),
        timing: choices.timing,
      };
    }
    const { coders, unitCount, participants, variables, notes } = readRatings(table, choices);
    const clusters = participants() ?? undefined;
    const times = range(1, unitCount + 1);
    return {
      coders,
      notes,
      variables: variables.map((variable) => ({ ...variable, times, clusters })),
      unitName: "unit",
      clusterName: clusters ? "participants" : "units",
      countsSingles: true,
    };
  }

  try {
    const source = read();
    const compared = source.coders.flatMap((name, column) =>
      choices.without.includes(name) ? [] : [column],
    );
    const report = reportOn({ ...source, compared }, (share) =>
      onProgress(SHARE_FOR_READING + share * (1 - SHARE_FOR_READING)),
    );
    return { kind, report, notes: source.notes };
  } catch (error) {
    return { kind, problem: (error as Error).message };
  }
}
