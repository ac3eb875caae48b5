import { Copy, Download } from "lucide-react";
import type { ReactNode } from "react";
import { copyTable } from "../../device/clipboard";
import { download } from "../../device/downloads";
import { escapeFormula, writeCsv } from "../../formats/csv";
import type { Study } from "../../study/records/study";
import { Button } from "../../ui/button";
import { Card, Row } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { exportName } from "../common/exchange/export-name";
import { methodsParagraph } from "../common/reliability/methods-paragraph";
import type { Report } from "../common/reliability/reliability-report";
import { reliabilityTable } from "../common/reliability/reliability-table";
import styles from "./report.module.css";

export function ForYourPaper(props: { report: Report; study: Study | null; criterion: number }): ReactNode {
  const { report, study, criterion } = props;
  const paragraph = methodsParagraph(report, criterion);
  const copy = useTask(async (_, what: "paragraph" | "table") => {
    if (what === "paragraph") await navigator.clipboard.writeText(paragraph);
    else {
      const { header, rows } = reliabilityTable(report, criterion);
      await copyTable([header, ...rows].map((cells) => cells.map(escapeFormula)));
    }
    return what;
  });
  const save = (): void => {
    const { header, rows } = reliabilityTable(report, criterion);
    const name = study ? exportName(study, "reliability", "csv") : "reliability.csv";
    download(new File([writeCsv(header, rows)], name, { type: "text/csv" }));
  };
  return (
    <Card
      title="For your paper"
      description="Written from the figures above. Neither the paragraph nor the table names anyone."
    >
      <p className={styles.paragraph}>{paragraph}</p>
      <Row gap={2}>
        <Button onPress={() => copy.start("paragraph")}>
          <Copy aria-hidden /> Copy paragraph
        </Button>
        <Button onPress={() => copy.start("table")}>
          <Copy aria-hidden /> Copy table
        </Button>
        <Button onPress={save}>
          <Download aria-hidden /> Download table (CSV)
        </Button>
      </Row>
      {copy.result && <Notice tone="success">Copied the {copy.result}.</Notice>}
      <ErrorNotice error={copy.error} />
    </Card>
  );
}
