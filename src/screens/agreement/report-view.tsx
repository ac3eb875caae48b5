import { type ReactNode, useMemo, useState } from "react";
import { formatDecimal } from "../../stats/estimate";
import { DRAWS } from "../../stats/variable-report";
import type { Study } from "../../study/records/study";
import { Card, Muted } from "../../ui/layout";
import type { Report } from "../common/reliability/reliability-report";
import { type ReliabilityRow, reliabilityRows } from "../common/reliability/reliability-table";
import type { OpenedCell } from "./cell-units";
import { CodeDetail } from "./code-detail";
import { FiguresTable } from "./figures-table";
import { ForYourPaper } from "./for-your-paper";
import { OverviewPlot } from "./overview-plot";

/** With fewer clusters, percentile intervals run narrow. */
const ENOUGH_CLUSTERS = 20;

const READING_GUIDE =
  "Kappa falls when a code is rare, however well coders agree; AC1 rises. " +
  "Read both, with positive agreement: how often a second coder used a code when one did.";

interface ReportViewProps {
  report: Report;
  /** The study that the figures are of, or null for a table from elsewhere. */
  study: Study | null;
  criterion: number;
  summary: string;
  onOpenCell?: (cell: OpenedCell) => void;
}

/** The same report for a study and for a dropped table. */
export function ReportView({ report, study, criterion, summary, onOpenCell }: ReportViewProps): ReactNode {
  const rows = useMemo(() => reliabilityRows(report.variables), [report]);
  const [chosen, setChosen] = useState<string | null>(null);
  const measured = report.variables.filter(({ n }) => n > 0);
  const variable = measured.find((each, index) => `${index}/${each.name}` === chosen) ?? measured[0];
  return (
    <>
      <Card title="Overview" description={summary}>
        <OverviewPlot rows={rows} criterion={criterion} />
        <Muted>{legend(report, rows, criterion)}</Muted>
      </Card>
      {variable && (
        <CodeDetail
          report={report}
          variable={variable}
          criterion={criterion}
          isDated={study !== null}
          choices={measured.map(({ name }, index) => ({ value: `${index}/${name}`, label: name }))}
          chosen={`${measured.indexOf(variable)}/${variable.name}`}
          onChoose={setChosen}
          onOpenCell={onOpenCell}
        />
      )}
      <Card title="Every code" description={READING_GUIDE}>
        <FiguresTable report={report} rows={rows} criterion={criterion} />
      </Card>
      <ForYourPaper report={report} study={study} criterion={criterion} />
    </>
  );
}

function legend(
  { variables, clusterName, timing }: Report,
  rows: readonly ReliabilityRow[],
  criterion: number,
): string {
  const measured = variables.filter(({ n }) => n > 0);
  const isFleiss = measured.map(({ kappaName }) => kappaName === "Fleiss'");
  const kappa = !isFleiss.includes(true)
    ? "Cohen's kappa"
    : `Fleiss' kappa, which pools all coders${isFleiss.includes(false) ? " (Cohen's where a code has only two)" : ""}`;
  const bootstrapped = rows.filter(({ interval }) => interval?.isBootstrap);
  const isFew = bootstrapped.some(({ variable }) => variable.clusters < ENOUGH_CLUSTERS);
  return [
    `Each dot is ${kappa}${timing ? `, over time units of ${timing.unitMs} ms` : ""}.`,
    `A hollow one is below the criterion of ${formatDecimal(criterion)}.`,
    bootstrapped.length > 0 &&
      `Lines are 95% intervals from ${DRAWS.toLocaleString("en")} resamples of ${clusterName}.`,
    isFew && `With fewer than ${ENOUGH_CLUSTERS} ${clusterName} they tend to be too narrow.`,
    rows.some(({ interval }) => interval?.isBootstrap === false) &&
      "A dashed line is the large-sample 95% interval, where a bootstrap gives none.",
  ]
    .filter(Boolean)
    .join(" ");
}
