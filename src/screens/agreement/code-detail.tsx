import { range, sum } from "d3-array";
import { type ReactNode, useState } from "react";
import { formatAgainst } from "../../stats/criterion";
import { FEWEST_IN_STRETCH } from "../../stats/drift";
import { formatEstimate, formatInterval } from "../../stats/estimate";
import type { Figure } from "../../stats/reliability";
import { eventAgreement } from "../../stats/timed-agreement";
import type { VariableReport } from "../../stats/variable-report";
import { ConfusionMatrix } from "../../ui/confusion-matrix";
import { type Option, Select } from "../../ui/fields";
import { Card, Muted, Stack } from "../../ui/layout";
import { counted } from "../../ui/wording";
import type { Report } from "../common/reliability/reliability-report";
import { percentText } from "../common/reliability/reliability-table";
import type { OpenedCell } from "./cell-units";
import { CoderMatrix } from "./coder-matrix";
import { DriftPlot } from "./drift-plot";
import styles from "./report.module.css";

/** A larger matrix cannot be read, so it keeps the most used categories. */
const MOST_CATEGORIES = 30;

interface CodeDetailProps {
  report: Report;
  variable: VariableReport;
  criterion: number;
  isDated: boolean;
  choices: readonly Option<string>[];
  chosen: string;
  onChoose: (value: string) => void;
  onOpenCell?: (cell: OpenedCell) => void;
}

/** One cue, label or dimension up close: where the coders differ, which coders, and since when. */
export function CodeDetail(props: CodeDetailProps): ReactNode {
  const { report, variable, criterion, isDated, choices, chosen, onChoose } = props;
  const { drift, n } = variable;
  const order = isDated ? "the order they were coded" : "the table's order";
  return (
    <Card
      title="One code in detail"
      description={`${variable.name}: ${counted(n, report.unitName)}, ${counted(variable.coders.length, "coder")}.`}
      actions={
        choices.length > 1 && (
          <Select label="Code" hideLabel options={choices} value={chosen} onChange={onChoose} />
        )
      }
    >
      <Figures variable={variable} criterion={criterion} />
      <div className={styles.panels}>
        <Confusions {...props} />
        {variable.coders.length > 2 && (
          <Stack gap={2}>
            <h3>Coder by coder</h3>
            <Muted>Cohen's kappa for each pair, on the {report.unitName}s that both coded.</Muted>
            <CoderMatrix variable={variable} names={report.coders} criterion={criterion} />
          </Stack>
        )}
        {!report.timing && (
          <Stack gap={2} className={styles.drift}>
            <h3>Drift over time</h3>
            <Muted>
              {drift[0]
                ? `Kappa in stretches of about ${counted(drift[0].n, report.unitName)}, in ${order}, with 95% intervals.`
                : `This needs at least ${counted(2 * FEWEST_IN_STRETCH, `double-coded ${report.unitName}`)}.`}
            </Muted>
            {drift[0] && <DriftPlot stretches={drift} criterion={criterion} isDated={isDated} />}
          </Stack>
        )}
      </div>
    </Card>
  );
}

function Figures({ variable, criterion }: Pick<CodeDetailProps, "variable" | "criterion">): ReactNode {
  const { kappa, kappaName, largeSample, weighted, events } = variable;
  const tile = (name: string, value: string, ...lines: (string | false | null)[]): ReactNode => (
    <div key={name}>
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong>
        {lines.map((line) => line && <span key={line}>{line}</span>)}
      </dd>
    </div>
  );
  const intervalOf = (figure: Figure): string | false =>
    figure.kind === "value" &&
    figure.interval.kind === "interval" &&
    `95% CI ${formatInterval(figure.interval)}`;
  const plain = (name: string, figure: Figure): ReactNode =>
    tile(name, formatEstimate(figure), intervalOf(figure));
  const caveat =
    kappa.kind === "undefined"
      ? kappa.reason
      : kappa.interval.kind === "undefined" && `No bootstrap interval. ${kappa.interval.reason}`;
  return (
    <Stack gap={2}>
      <dl className={styles.figures}>
        {tile(
          `${kappaName} kappa`,
          formatAgainst(kappa, criterion),
          intervalOf(kappa),
          largeSample && `Large-sample 95% CI ${formatInterval(largeSample)}`,
        )}
        {tile("Agreement", percentText(variable.agreement))}
        {events &&
          tile(
            "Event agreement",
            percentText(eventAgreement(events)) || "no events",
            `${events.matched} matched, ${events.unmatched} unmatched`,
          )}
        {weighted && plain("Linear-weighted kappa", weighted.linear)}
        {weighted && plain("Quadratic-weighted kappa", weighted.quadratic)}
        {plain("Gwet's AC1", variable.ac1)}
        {plain(`Krippendorff's alpha${variable.scale === "ordinal" ? ", ordinal" : ""}`, variable.alpha)}
        {plain("PABAK", variable.pabak)}
      </dl>
      {caveat && <Muted>{caveat}</Muted>}
    </Stack>
  );
}

function Confusions({ report, variable, onOpenCell }: CodeDetailProps): ReactNode {
  const [chosen, setChosen] = useState("");
  const { name, categories, perCategory } = variable;
  const keyOf = ({ first, second }: VariableReport["pairs"][number]): string =>
    `${report.coders[first]} and ${report.coders[second]}`;
  const only =
    variable.pairs.length === 1 ? variable.pairs[0] : variable.pairs.find((pair) => keyOf(pair) === chosen);
  const pairs = only ? [only] : variable.pairs;
  const [rowTitle = "", columnTitle = ""] = only
    ? [report.coders[only.first], report.coders[only.second]]
    : ["First coder", "Second coder"];
  const shown = range(categories.length)
    .sort((a, b) => perCategory[b]!.positives - perCategory[a]!.positives)
    .slice(0, MOST_CATEGORIES)
    .sort((a, b) => a - b);

  const open = (row: number, column: number): void =>
    onOpenCell?.({
      title: `${name}: ${rowTitle} ${categories[row]}, ${columnTitle} ${categories[column]}`,
      variable: report.variables.indexOf(variable),
      cells: pairs.map(({ first, second }) => ({ first, second, row, column })),
    });
  return (
    <Stack gap={2}>
      <h3>Confusion matrix</h3>
      <Muted>
        {[
          only
            ? "The outlined cells are agreements."
            : `Every pair of coders on a ${report.unitName} counts once.`,
          shown.length < categories.length && `Only the ${MOST_CATEGORIES} most used categories are shown.`,
          onOpenCell && `Choose a number to see its ${report.unitName}s.`,
        ]
          .filter(Boolean)
          .join(" ")}
      </Muted>
      {variable.pairs.length > 1 && (
        <Select
          label="Pair of coders"
          hideLabel
          className={styles.pair}
          options={[
            { value: "", label: "All pairs" },
            ...variable.pairs.map((pair) => ({ value: keyOf(pair), label: keyOf(pair) })),
          ]}
          value={only ? chosen : ""}
          onChange={setChosen}
        />
      )}
      <ConfusionMatrix
        label={`${name} confusion matrix`}
        rowTitle={rowTitle}
        columnTitle={columnTitle}
        categories={shown.map((category) => categories[category]!)}
        counts={shown.map((row) => shown.map((column) => sum(pairs, ({ table }) => table[row]![column])))}
        onOpen={onOpenCell && ((row, column) => open(shown[row]!, shown[column]!))}
      />
    </Stack>
  );
}
