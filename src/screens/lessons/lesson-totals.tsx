import type { ReactNode } from "react";
import { codeShares, OUTCOME_NAMES } from "../../study/classroom/lesson-summary";
import { hasCodes } from "../../study/classroom/observation-edit";
import type { Observation } from "../../study/records/observation";
import { Columns, Muted, Stack } from "../../ui/layout";
import { percent } from "../../ui/wording";
import type { LessonSetting } from "../common/classroom/lesson-setting";
import styles from "./lesson-totals.module.css";

export function LessonTotals({
  rows,
  setting,
}: {
  rows: readonly Observation[];
  setting: LessonSetting;
}): ReactNode {
  if (rows.length === 0) return <Muted>Nothing was observed in this lesson.</Muted>;
  const figures = [
    ...Object.entries(OUTCOME_NAMES).map(([outcome, name]) => ({
      name,
      count: rows.filter((row) => row.outcome === outcome).length,
    })),
    { name: "Students seen", count: new Set(rows.filter(hasCodes).map((row) => row.participant)).size },
  ];
  return (
    <Stack gap={5}>
      <ul className={styles.figures} aria-label="Totals">
        {figures.map(({ name, count }) => (
          <li key={name}>
            <strong>{count}</strong> {name}
          </li>
        ))}
      </ul>
      <Columns>
        {setting.scheme.dimensions.map((dimension) => (
          <Stack key={dimension.id} gap={2}>
            <h3>{dimension.name}</h3>
            <ul className={styles.bars} aria-label={dimension.name}>
              {codeShares(rows, dimension).map(({ code, count, share }) => (
                <li key={code.id}>
                  <span>{code.name}</span>{" "}
                  <span className={styles.track}>
                    <span style={{ width: percent(share, 1) }} />
                  </span>
                  <span>
                    {count} ({percent(share)})
                  </span>
                </li>
              ))}
            </ul>
          </Stack>
        ))}
      </Columns>
    </Stack>
  );
}
