import type { ReactNode } from "react";
import type { AgreementSettings } from "../../study/records/agreement-settings";
import { Columns, Muted, Row, Stack } from "../../ui/layout";
import { Badge } from "../../ui/notice";
import { counted, percent } from "../../ui/wording";
import type { DimensionResult, Figure } from "./round-result";
import { caveat, intervalText, kappaText, VERDICTS } from "./round-wording";
import styles from "./rounds.module.css";

interface RoundFiguresProps {
  dimensions: readonly DimensionResult[];
  settings: AgreementSettings;
}

/** Each dimension's kappa and interval against the criterion, with the other treatment of `?` beside it. */
export function RoundFigures({ dimensions, settings }: RoundFiguresProps): ReactNode {
  return (
    <Columns minWidth={280}>
      {dimensions.map((dimension, index) => (
        <DimensionFigures key={index} dimension={dimension} settings={settings} />
      ))}
    </Columns>
  );
}

function DimensionFigures({
  dimension,
  settings,
}: {
  dimension: DimensionResult;
  settings: AgreementSettings;
}): ReactNode {
  const { name, judged, other, verdict, halfCoded } = dimension;
  const hasUnsure = other.pairs !== judged.pairs;
  const otherFigures = `${kappaText(other, settings)} (${intervalText(other)}), ${counted(other.pairs, "pair")}`;
  const facts = [
    ["95% interval", intervalText(judged)],
    [
      "Pairs",
      `${judged.pairs.toLocaleString("en")}${verdict === "too-few" ? ` of the ${settings.minimumPairs} needed` : ""}`,
    ],
    ["Same code", judged.pairs > 0 ? percent(judged.agreeing / judged.pairs) : "no pairs"],
    [
      settings.unsure === "count" ? "Kappa without ? pairs" : "Kappa with ? as a code",
      hasUnsure ? otherFigures : "no ? in any pair",
    ],
  ];
  const note = caveat(judged);
  return (
    <section aria-label={name} className={styles.dimension}>
      <Stack gap={3}>
        <Row justify="space-between">
          <h3>{name}</h3>
          <Badge tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].words}</Badge>
        </Row>
        <p>
          <strong className={styles.kappa}>{kappaText(judged, settings)}</strong>{" "}
          <span className={styles.unit}>Cohen's kappa</span>
        </p>
        <KappaScale figure={judged} criterion={settings.criterion} />
        <dl className={styles.facts}>
          {facts.map(([term, value]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {note && <Muted>{note}</Muted>}
        {halfCoded > 0 && (
          <Muted>Left out: {counted(halfCoded, "pair")} where only one observer coded this.</Muted>
        )}
      </Stack>
    </section>
  );
}

/** The same figures as the text beside it, on a scale from 0, or the interval's low end, to 1. */
function KappaScale({ figure: { kappa }, criterion }: { figure: Figure; criterion: number }): ReactNode {
  if (kappa.kind === "undefined") return null;
  const lowest = Math.min(0, kappa.low);
  const at = (value: number): string => percent((value - lowest) / (1 - lowest), 2);
  return (
    <svg aria-hidden className={styles.scale} height={46}>
      <line className={styles.axis} x1={0} x2="100%" y1={14} y2={14} />
      <line className={styles.interval} x1={at(kappa.low)} x2={at(kappa.high)} y1={14} y2={14} />
      <line className={styles.criterion} x1={at(criterion)} x2={at(criterion)} y1={0} y2={28} />
      <circle cx={at(kappa.value)} cy={14} r={7} />
      {[...new Set([0, criterion, 1])].map((value) => (
        <text key={value} x={at(value)} y={43} textAnchor="middle">
          {value === criterion ? `criterion ${value}` : value}
        </text>
      ))}
    </svg>
  );
}
