import { groups } from "d3-array";
import { FEWEST_CLUSTERS } from "../../stats/bootstrap";
import { RESAMPLE_SEED, RESAMPLES } from "../../stats/clustered";
import { methodsParagraph } from "../common/reliability/methods-paragraph";
import { reliabilityTable } from "../common/reliability/reliability-table";
import { readReliability } from "../common/reliability/study-reliability";
import type { Session } from "../common/session";
import type { Analysis } from "./analysis";
import { FEWEST_CASES } from "./cases";
import { type Choices, PAGES } from "./choices";
import { numbered, type ReportSection, textTable } from "./figure";
import { modelResults } from "./model-results";
import { ALPHA } from "./share-cells";

const METHODS = [
  "Shares are pooled over cases. Their 95% intervals are Wilson's, " +
    `for the effective sample size that a bootstrap over participants gives (${RESAMPLES.toLocaleString("en")} ` +
    `resamples, seed ${RESAMPLE_SEED}). No share is given for fewer than ${FEWEST_CASES} cases, ` +
    `and no interval for fewer than ${FEWEST_CLUSTERS} participants.`,
  `Where at least ${FEWEST_CLUSTERS} participants are in both of two groups, each is compared with themselves, ` +
    "and the difference is tested by a t statistic on its bootstrap error. Trends are tested in the same way. " +
    "Otherwise the groups are compared by Welch's t-test on participants' shares.",
  `Tests are two-sided. Those of one figure are one family, corrected by Benjamini-Hochberg at ${ALPHA}.`,
];

/** `analyse` must give figures that name no class and no observer. */
export async function reportSections(
  { study, coder }: Session,
  choices: Choices,
  analyse: (choices: Choices) => Analysis,
  onProgress: (share: number) => void,
): Promise<ReportSection[]> {
  const reliability = await readReliability({ study, viewer: coder }, (share) => onProgress(share / 2));
  const { criterion } = reliability.settings;
  const { header, rows } = reliabilityTable(reliability, criterion);
  const table = textTable(
    "Agreement between coders",
    "Whatever the filter, before disagreements were settled.",
    header.slice(0, -1),
    rows.map((cells) => cells.slice(0, -1)),
  );
  // The last column holds sentences, which would leave the numbers no room on paper.
  table.notes = groups(rows, (cells) => cells.at(-1)!).map(([note, same]) =>
    same.length === rows.length ? note : `${same.map(([code]) => code).join(", ")}: ${note}`,
  );

  const { basis, settings, menus } = analyse(choices);
  const dimensions = study.kind === "classroom" ? menus.dimensions.map(({ value }) => value) : [""];
  const pages = PAGES[study.kind].map(({ id, title }, index, all): ReportSection => {
    onProgress(0.5 + index / all.length / 2);
    // The quality page has every dimension already.
    const figures = (id === "quality" ? [""] : dimensions).flatMap((dimension) =>
      analyse({ ...choices, dimension }).figures(id),
    );
    return { title, paragraphs: [], figures: numbered(figures).figures };
  });
  return [
    { title: "Data", paragraphs: [basis.join(" ")], figures: [] },
    {
      title: "Reliability",
      paragraphs: [methodsParagraph(reliability, criterion)],
      figures: reliability.doubleCoded > 0 ? [table] : [],
    },
    ...pages,
    await modelResults({ study, coder }),
    { title: "Methods", paragraphs: [...settings, ...METHODS], figures: [] },
  ];
}
