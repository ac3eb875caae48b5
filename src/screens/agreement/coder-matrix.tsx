import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatAgainst, meetsCriterion } from "../../stats/criterion";
import { eventAgreement } from "../../stats/timed-agreement";
import type { VariableReport } from "../../stats/variable-report";
import { Muted } from "../../ui/layout";
import { Table } from "../../ui/table";
import { percentText } from "../common/reliability/reliability-table";
import styles from "./report.module.css";

const MOST_CODERS = 25;

export function CoderMatrix(props: {
  variable: VariableReport;
  names: readonly string[];
  criterion: number;
}): ReactNode {
  const { variable, names, criterion } = props;
  const { coders, pairs } = variable;
  if (coders.length > MOST_CODERS) return <Muted>Choose up to {MOST_CODERS} coders to see this.</Muted>;

  function cell(one: number, other: number): ReactNode {
    if (one === other) return null;
    const pair = pairs.find(
      ({ first, second }) => first === Math.min(one, other) && second === Math.max(one, other),
    );
    if (!pair) return <small className={styles.aside}>none shared</small>;
    const { kappa, n, events } = pair;
    const isBelow = kappa.kind === "value" && !meetsCriterion(kappa.value, criterion);
    const matching = events && percentText(eventAgreement(events));
    return (
      <div
        className={clsx(styles.pairKappa, kappa.kind === "value" && (isBelow ? styles.below : styles.meets))}
      >
        <strong>{formatAgainst(kappa, criterion)}</strong>
        {isBelow && " below"}
        <small className={styles.aside}>
          {kappa.kind === "value" ? `n = ${n.toLocaleString("en")}` : "one code used"}
        </small>
        {matching && <small className={styles.aside}>events {matching}</small>}
      </div>
    );
  }
  return (
    <Table
      label={`${variable.name}, coder by coder`}
      rows={coders}
      columns={[
        { header: "Coder", cell: (coder) => <strong>{names[coder]}</strong> },
        ...coders.map((other) => ({
          header: names[other] ?? "",
          cell: (coder: number) => cell(coder, other),
        })),
      ]}
    />
  );
}
