import { groups } from "d3-array";
import { type ReactNode, useState } from "react";
import type { Report } from "../../learn/detectors/report";
import { Select } from "../../ui/fields";
import { Card, Columns, Stack } from "../../ui/layout";
import { Plot } from "../../ui/plot";

const MOST_SHOWN = 15;

export function ChosenFeatures({ report: { states, folds } }: { report: Report }): ReactNode {
  const [picked, setPicked] = useState("");
  const state = states.find(({ name }) => name === picked) ?? states[0]!;
  const options = states.map(({ name }) => ({ value: name, label: name }));
  return (
    <Card
      title="How often each feature was chosen"
      description={
        "Forward selection keeps ten features of each modality in every fold, for all models but Recommended. " +
        `Up to ${MOST_SHOWN} are shown, and a modality with ten or fewer keeps them all.`
      }
      actions={<Select label="State" hideLabel options={options} value={state.name} onChange={setPicked} />}
    >
      <Columns minWidth={400}>
        {groups(state.chosen, ({ modality }) => modality)
          .sort(([a], [b]) => a.localeCompare(b))
          .map(([modality, chosen]) => {
            const bars = chosen.slice(0, MOST_SHOWN).map((each) => ({
              ...each,
              name: each.name.replace(/^(log|posture)_/, "").replaceAll("_", " "),
            }));
            return (
              <Stack key={modality} gap={1}>
                <h3>{modality === "other" ? "Features" : `Features of ${modality}`}</h3>
                <Plot
                  label={`Folds that chose each feature: ${bars.map((bar) => `${bar.name} ${bar.folds}`).join("; ")}.`}
                  draw={(marks) => ({
                    height: 48 + 20 * bars.length,
                    marginLeft: 220,
                    marginTop: 4,
                    marginBottom: 40,
                    x: { label: "Folds", domain: [0, folds], ticks: 2, grid: true },
                    y: { label: null, domain: bars.map(({ name }) => name), tickSize: 0 },
                    marks: [
                      marks.barX(bars, { x1: 0, x2: "folds", y: "name", fill: "var(--accent)", rx: 2 }),
                    ],
                  })}
                />
              </Stack>
            );
          })}
      </Columns>
    </Card>
  );
}
