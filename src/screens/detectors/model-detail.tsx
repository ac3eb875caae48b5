import { type ReactNode, useState } from "react";
import type { EntrantReport, Report } from "../../learn/detectors/report";
import { Select } from "../../ui/fields";
import { Card, Muted, Stack } from "../../ui/layout";
import { Plot } from "../../ui/plot";
import { Table } from "../../ui/table";
import { decimal, entrantTitle, withInterval } from "./result-wording";
import styles from "./detectors.module.css";

export function ModelDetail({ report }: { report: Report }): ReactNode {
  const [chosen, setChosen] = useState("");
  const entrant = report.entrants.find((each) => entrantTitle(each) === chosen) ?? report.entrants[0]!;
  const options = report.entrants.map(entrantTitle).map((title) => ({ value: title, label: title }));
  const rows = report.states.map((state, at) => ({
    ...state,
    ...entrant.states[at]!,
    setting: entrant.settings[at],
  }));
  return (
    <Card
      title="One model in detail"
      description={
        "ROC curves of the pooled test folds. " +
        `The diagonal is chance${report.groupOnly ? ", and the dotted curve is group only" : ""}.`
      }
      actions={
        <Select
          label="Model"
          hideLabel
          options={options}
          value={entrantTitle(entrant)}
          onChange={setChosen}
        />
      }
    >
      <div className={styles.curves}>
        {rows.map(({ name, auc, curve }, at) => (
          <Stack key={name} gap={1}>
            <h3>{name}</h3>
            <Plot
              label={`ROC curve for ${name}, with an AUC of ${decimal(auc.value)}.`}
              draw={(marks, width) => ({
                height: width + 12,
                marginLeft: 34,
                marginRight: 14,
                marginTop: 24,
                marginBottom: 36,
                x: { label: "False positive rate", domain: [0, 1], ticks: [0, 0.5, 1] },
                y: { label: "True positive rate", domain: [0, 1], ticks: [0, 0.5, 1] },
                marks: [
                  marks.frame({ stroke: "var(--line)" }),
                  marks.line(
                    [
                      [0, 0],
                      [1, 1],
                    ],
                    { stroke: "var(--line-strong)" },
                  ),
                  marks.line(report.groupOnly?.states[at]?.curve ?? [], {
                    stroke: "var(--text-muted)",
                    strokeDasharray: "1 4",
                  }),
                  marks.line(curve, { stroke: "var(--accent)", strokeWidth: 2 }),
                ],
              })}
            />
          </Stack>
        ))}
      </div>
      <Table
        label={`Scores of ${entrantTitle(entrant)}`}
        rows={rows}
        columns={[
          { header: "State", cell: ({ name }) => name },
          { header: "Pooled AUC", cell: ({ auc }) => withInterval(auc), alignEnd: true },
          {
            header: "Mean of folds",
            cell: ({ foldAuc, foldsWithAuc }) => `${decimal(foldAuc)} in ${foldsWithAuc}`,
            alignEnd: true,
          },
          { header: "Kappa", cell: ({ kappa }) => decimal(kappa), alignEnd: true },
          { header: "F1", cell: ({ f1 }) => decimal(f1), alignEnd: true },
          { header: "Usual choice", cell: ({ setting }) => setting },
        ]}
      />
      <LearnedValues states={report.states} learned={entrant.learned} />
    </Card>
  );
}

function LearnedValues({
  states,
  learned,
}: Pick<Report, "states"> & Pick<EntrantReport, "learned">): ReactNode {
  if (!learned) return null;
  const rows = learned.map((values, at) => ({ name: states[at]!.name, ...values }));
  const units = rows.flatMap(({ name, stitches }) =>
    stitches.map((values, at) => ({ name, layer: at + 1, values })),
  );
  const number = (header: string, at: number) => ({
    header,
    alignEnd: true,
    cell: ({ values }: { values: number[] }) => decimal(values[at]!),
  });
  return (
    <>
      {rows[0]!.taskWeights.length > 0 && (
        <>
          <h3>Learned task weights</h3>
          <Muted>
            How much each task's loss counts, as 1/(2σ²), averaged over the folds. Both start at 0.5.
          </Muted>
          <Table
            label="Learned task weights"
            rows={rows.map(({ name, taskWeights }) => ({ name, values: taskWeights }))}
            columns={[
              { header: "State", cell: ({ name }) => name },
              number("Present state", 0),
              number("Next state", 1),
            ]}
          />
        </>
      )}
      {units.length > 0 && (
        <>
          <h3>Cross-stitch values</h3>
          <Muted>
            How much of each task's layer goes on to each task, averaged over the folds. They start at 0.9 and
            0.1.
          </Muted>
          <Table
            label="Cross-stitch values"
            rows={units}
            columns={[
              { header: "State", cell: ({ name }) => name },
              { header: "Layer", cell: ({ layer }) => layer, alignEnd: true },
              ...["Present to present", "Next to present", "Present to next", "Next to next"].map(number),
            ]}
          />
        </>
      )}
    </>
  );
}
