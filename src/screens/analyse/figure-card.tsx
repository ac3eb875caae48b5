import { clsx } from "clsx";
import { Download, Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { download } from "../../device/downloads";
import { Button } from "../../ui/button";
import { ChartView } from "../../ui/chart-view";
import { Card, Row } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import type { Column } from "../../ui/table";
import { useTask } from "../../ui/task";
import { useSession } from "../common/session";
import { cellText, type Figure } from "./figure";
import { figureFile, type FigureFormat } from "./figure-file";
import styles from "./analyse.module.css";

interface FigureCardProps {
  figure: Figure;
  /** The same figure, fit to leave the app. */
  readLeaving: (signal: AbortSignal) => Promise<{ figure: Figure; basis: string[] }>;
  onOpen: (title: string, behind: number) => void;
}

export function FigureCard({ figure, readLeaving, onOpen }: FigureCardProps): ReactNode {
  const { title, sample, chart, notes, missing } = figure;
  const { study } = useSession();
  const [showsTable, setShowsTable] = useState(false);
  const save = useTask(async ({ signal }, format: FigureFormat) =>
    download(await figureFile(study, await readLeaving(signal), format)),
  );
  if (missing) {
    return (
      <Card title={title}>
        <Notice>{missing}</Notice>
      </Card>
    );
  }
  const openMark = (behind: number): void =>
    onOpen(chart?.marks.find((mark) => mark.behind === behind)?.hint ?? title, behind);
  const formats: FigureFormat[] = chart ? ["svg", "png", "csv"] : ["csv"];
  return (
    <div className={clsx(styles.figure, figure.isWide && styles.wide)}>
      <Card title={title} description={sample}>
        {chart && <ChartView chart={chart} title={title} onOpen={openMark} />}
        {(showsTable || !chart) && <FigureTable figure={figure} onOpen={onOpen} />}
        <p className={styles.notes}>{notes.join(" ")}</p>
        <Row justify="space-between" gap={1} className={styles.actions}>
          <span>
            {chart && (
              <Button variant="quiet" aria-expanded={showsTable} onPress={() => setShowsTable(!showsTable)}>
                <Table2 aria-hidden /> Table
              </Button>
            )}
          </span>
          <Row gap={3}>
            {formats.map((format) => (
              <Button
                key={format}
                variant="quiet"
                aria-label={`Download ${format.toUpperCase()}`}
                onPress={() => save.start(format)}
              >
                <Download aria-hidden /> {format.toUpperCase()}
              </Button>
            ))}
          </Row>
        </Row>
        <TaskStatus task={save} label="Making the file" />
      </Card>
    </div>
  );
}

/** Its first column opens what is behind each row, which is the keyboard's way to a mark. */
function FigureTable({ figure, onOpen }: Pick<FigureCardProps, "figure" | "onOpen">): ReactNode {
  const columns = figure.columns.map((column, index): Column<Figure["rows"][number]> => ({
    header: column[0],
    alignEnd: column[1] !== "text",
    cell: ({ cells, behind }) => {
      const text = cellText(cells[index], column);
      if (index > 0 || behind === null) return text;
      const isPair = figure.chart !== null && figure.columns[1]?.[1] === "text";
      const name = isPair ? `${text}, ${cells[1]}` : text;
      return (
        <button
          type="button"
          className={styles.open}
          aria-label={`Open ${name}`}
          onClick={() => onOpen(`${figure.title}: ${name}`, behind)}
        >
          {text}
        </button>
      );
    },
  }));
  return (
    <div className={styles.table}>
      <LongTable label={`Table of ${figure.title}`} columns={columns} rows={figure.rows} />
    </div>
  );
}
