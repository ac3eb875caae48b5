import { clsx } from "clsx";
import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { blankCode, LONGEST_SHORT_LABEL } from "../../study/classroom/scheme-editing";
import type { DraftCode, DraftDimension } from "../../study/records/scheme-draft";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { Card, Row, Stack } from "../../ui/layout";
import styles from "./classroom-setup.module.css";

const CODE_FIELDS = [
  { field: "name", title: "Name", maxLength: 60 },
  { field: "short", title: "Short label", maxLength: LONGEST_SHORT_LABEL },
  { field: "definition", title: "Definition", maxLength: 1000 },
] as const;

interface DimensionEditorProps {
  dimensions: DraftDimension[];
  index: number;
  onChange: (dimensions: DraftDimension[]) => void;
}

export function DimensionEditor({ dimensions, index, onChange }: DimensionEditorProps): ReactNode {
  const dimension = dimensions[index] as DraftDimension;
  const change = (edit: Partial<DraftDimension>): void =>
    onChange(dimensions.with(index, { ...dimension, ...edit }));
  const setCodes = (codes: DraftCode[]): void => change({ codes });
  const title = `Dimension ${index + 1}`;
  return (
    <Card
      title={title}
      actions={<RowButtons name={title.toLowerCase()} rows={dimensions} index={index} onChange={onChange} />}
    >
      <TextField
        label="Dimension name"
        className={styles.classPicker}
        value={dimension.name}
        onChange={(name) => change({ name })}
        maxLength={40}
      />
      <Stack gap={2}>
        <div className={clsx(styles.codeRow, styles.codeHead)} aria-hidden>
          {CODE_FIELDS.map(({ field, title: heading }) => (
            <span key={field}>{heading}</span>
          ))}
        </div>
        {dimension.codes.map((code, at) => (
          <div key={code.key} className={styles.codeRow}>
            {CODE_FIELDS.map(({ field, title: heading, maxLength }) => (
              <TextField
                key={field}
                label={`${heading} of code ${at + 1}`}
                hideLabel
                placeholder={heading}
                maxLength={maxLength}
                value={code[field]}
                onChange={(text) => setCodes(dimension.codes.with(at, { ...code, [field]: text }))}
              />
            ))}
            <RowButtons name={`code ${at + 1}`} rows={dimension.codes} index={at} onChange={setCodes} />
          </div>
        ))}
      </Stack>
      <Row>
        <Button onPress={() => setCodes([...dimension.codes, blankCode()])}>
          <Plus aria-hidden /> Add code
        </Button>
      </Row>
    </Card>
  );
}

function RowButtons<Item>(props: {
  name: string;
  rows: Item[];
  index: number;
  onChange: (rows: Item[]) => void;
}): ReactNode {
  const { name, rows, index, onChange } = props;
  const others = rows.toSpliced(index, 1);
  const moveTo = (place: number): void => onChange(others.toSpliced(place, 0, rows[index] as Item));
  return (
    <div className={styles.rowButtons}>
      <Button
        variant="quiet"
        aria-label={`Move ${name} up`}
        isDisabled={index === 0}
        onPress={() => moveTo(index - 1)}
      >
        <ArrowUp aria-hidden />
      </Button>
      <Button
        variant="quiet"
        aria-label={`Move ${name} down`}
        isDisabled={index === others.length}
        onPress={() => moveTo(index + 1)}
      >
        <ArrowDown aria-hidden />
      </Button>
      <Button
        variant="quiet"
        aria-label={`Remove ${name}`}
        isDisabled={others.length === 0}
        onPress={() => onChange(others)}
      >
        <Trash2 aria-hidden />
      </Button>
    </div>
  );
}
