import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatAgainst, meetsCriterion } from "../../stats/criterion";
import { formatEstimate, formatInterval, type Interval } from "../../stats/estimate";
import { eventAgreement } from "../../stats/timed-agreement";
import { Badge } from "../../ui/notice";
import { type Column, Table } from "../../ui/table";
import { counted } from "../../ui/wording";
import type { Report } from "../common/reliability/reliability-report";
import {
  bootstrapInterval,
  isRare,
  percentText,
  type ReliabilityRow,
} from "../common/reliability/reliability-table";
import styles from "./report.module.css";

export function FiguresTable(props: {
  report: Report;
  rows: readonly ReliabilityRow[];
  criterion: number;
}): ReactNode {
  const { report, rows, criterion } = props;
  const number = (header: string, cell: Column<ReliabilityRow>["cell"]): Column<ReliabilityRow> => ({
    header,
    alignEnd: true,
    cell: (row, index) => row.variable.n > 0 && cell(row, index),
  });
  const eventColumn = number(
    "Event agreement",
    ({ variable: { events } }) =>
      events &&
      withAside(
        percentText(eventAgreement(events)),
        `${events.matched} of ${events.matched + events.unmatched}`,
      ),
  );
  const columns: Column<ReliabilityRow>[] = [
    {
      header: "Code",
      cell: ({ name, isCategory }) => (
        <span className={clsx(isCategory ? styles.category : styles.code)}>{name}</span>
      ),
    },
    { header: "n", alignEnd: true, cell: ({ variable }) => variable.n.toLocaleString("en") },
    number("Kappa", ({ kappa, interval }) => withInterval(formatAgainst(kappa, criterion), interval)),
    { header: "Against the criterion", cell: (row) => verdict(row, criterion) },
    number("Agreement", ({ isCategory, variable }) => !isCategory && percentText(variable.agreement)),
    number("Prevalence", ({ positive }) => percentText(positive?.prevalence ?? null)),
    number(
      "Positive agreement",
      ({ positive }) =>
        positive &&
        withInterval(
          formatEstimate(positive.positiveAgreement),
          bootstrapInterval(positive.positiveAgreement),
        ),
    ),
    number("AC1", ({ ac1 }) => withInterval(formatEstimate(ac1), bootstrapInterval(ac1))),
    ...(report.timing ? [eventColumn] : []),
  ];
  return <Table label="Reliability of every code" columns={columns} rows={rows} />;
}

function verdict(row: ReliabilityRow, criterion: number): ReactNode {
  const { kappa, positive, interval } = row;
  if (kappa.kind === "undefined") return <small className={styles.reason}>{kappa.reason}</small>;
  const meets = meetsCriterion(kappa.value, criterion);
  const remarks = [
    isRare(row) && `Rare: rests on ${counted(positive?.positives ?? 0, "positive")}.`,
    meets && interval && !meetsCriterion(interval.low, criterion) && "The interval reaches below.",
    interval?.isBootstrap === false && "Large-sample interval.",
    !interval && kappa.interval.kind === "undefined" && `No interval. ${kappa.interval.reason}`,
  ].filter(Boolean);
  return (
    <div className={styles.verdict}>
      <Badge tone={meets ? "success" : "warning"}>{meets ? "Meets" : "Below"}</Badge>{" "}
      {remarks.length > 0 && <small className={styles.reason}>{remarks.join(" ")}</small>}
    </div>
  );
}

function withInterval(value: string, interval: Interval | null): ReactNode {
  return withAside(value, interval && formatInterval(interval));
}

function withAside(value: string, aside: string | null): ReactNode {
  return (
    <>
      {value} {aside && <small className={styles.aside}>{aside}</small>}
    </>
  );
}
