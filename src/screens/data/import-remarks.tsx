import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { download } from "../../device/downloads";
import { writeCsv } from "../../formats/csv";
import { type Annotation, describeRemark } from "../../study/exchange/annotation";
import { Button } from "../../ui/button";
import { Notice, type Tone } from "../../ui/notice";
import { type Column, Table } from "../../ui/table";
import { counted } from "../../ui/wording";
import type { ImportPreview } from "./import.worker";
import styles from "./data.module.css";

const LISTED = 50;
const seconds = (ms: number | null): string => (ms === null ? "" : `${(ms / 1000).toFixed(3)} s`);
const COLUMNS: (Column<Annotation> & { cell: (each: Annotation) => string })[] = [
  { header: "Source", cell: (each) => each.source },
  { header: "Participant", cell: (each) => each.participant },
  { header: "Coder", cell: (each) => each.coder },
  { header: "Dimension", cell: (each) => each.dimension },
  { header: "Code", cell: (each) => each.code },
  { header: "Onset", cell: (each) => seconds(each.onsetMs), alignEnd: true },
  {
    header: "Offset",
    cell: (each) => (each.offsetMs === each.onsetMs ? "" : seconds(each.offsetMs)),
    alignEnd: true,
  },
];

export function ImportSample({ sample }: { sample: Annotation[] }): ReactNode {
  const columns = COLUMNS.filter(({ cell }) => sample.some((each) => cell(each)));
  return sample.length > 0 && <Table label="The first codes" columns={columns} rows={sample} />;
}

export function ImportRemarks({
  preview: { failures, problems, warnings },
}: {
  preview: ImportPreview;
}): ReactNode {
  return (
    <>
      <Remarks
        tone="error"
        title={`${counted(failures.length, "file")} cannot be read`}
        remarks={failures.map((each) => ({ ...each, line: 0 }))}
      />
      <Remarks
        tone="warning"
        title={`${counted(problems.length, "row")} cannot be used`}
        remarks={problems}
      />
      <Remarks tone="info" title="How the files were read" remarks={warnings} />
    </>
  );
}

function Remarks({
  tone,
  title,
  remarks,
}: {
  tone: Tone;
  title: string;
  remarks: ImportPreview["problems"];
}): ReactNode {
  if (remarks.length === 0) return null;
  const isOneFile = remarks.every(({ path }) => path === remarks[0]?.path) && tone !== "error";
  const save = (): void => {
    const rows = remarks.map(({ path, line, text }) => [path, line || null, text]);
    download(
      new File([writeCsv(["file", "line", "remark"], rows)], "import-remarks.csv", { type: "text/csv" }),
    );
  };
  return (
    <Notice tone={tone}>
      <strong>{title}</strong>
      <ul className={styles.remarks}>
        {remarks.slice(0, LISTED).map((remark, index) => (
          <li key={index}>
            {isOneFile ? describeRemark(remark) : `${remark.path}: ${describeRemark(remark)}`}
          </li>
        ))}
      </ul>
      {remarks.length > LISTED && (
        <Button onPress={save}>
          <Download aria-hidden /> Download all {remarks.length.toLocaleString("en")}
        </Button>
      )}
    </Notice>
  );
}
