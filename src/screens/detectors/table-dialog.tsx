import { proxy } from "comlink";
import { range } from "d3-array";
import { type ReactNode, useState } from "react";
import type { FeatureColumns } from "../../formats/feature-table";
import { Dialog } from "../../ui/dialog";
import { Columns, Muted, Stack } from "../../ui/layout";
import { ColumnChecks, ColumnSelect } from "./column-fields";
import { useInputsTask } from "./detector-tasks";
import { ImportActions } from "./import-actions";

export interface TablePreview {
  file: File;
  header: string[];
  columns: FeatureColumns;
}

interface TableDialogProps {
  preview: TablePreview;
  onImported: (notes: string[]) => void;
  onClose: () => void;
}

export function TableDialog({ preview, onImported, onClose }: TableDialogProps): ReactNode {
  const { file, header } = preview;
  const [columns, setColumns] = useState(preview.columns);
  const importing = useInputsTask(async (api, { by, onProgress }) => {
    onImported(await api.importTable(by, file, columns, proxy(onProgress)));
    onClose();
  });
  const field = <Key extends keyof FeatureColumns>(key: Key) => ({
    header,
    value: columns[key],
    onChange: (value: FeatureColumns[Key]) => setColumns({ ...columns, [key]: value }),
  });
  const others = range(header.length).filter(
    (at) => ![columns.student, columns.group, columns.time].includes(at),
  );
  return (
    <Dialog title={`Import ${file.name}`} onClose={onClose} wide>
      <Stack>
        <Columns minWidth={200}>
          <ColumnSelect label="Student" {...field("student")} />
          <ColumnSelect label="Class or school" hint="For the group-only baseline." {...field("group")} />
          <ColumnSelect label="Time" hint="Multi-task models need it." {...field("time")} />
        </Columns>
        <ColumnChecks
          label="States: columns of 0 and 1, or one column of names"
          offered={others}
          {...field("labels")}
        />
        <ColumnChecks
          label="Columns to leave out, such as ids"
          offered={others.filter((at) => !columns.labels.includes(at))}
          {...field("ignored")}
        />
        <Muted>
          Every other column of numbers is a feature. A student who is not on the roster joins the study under
          a new code.
        </Muted>
        <ImportActions task={importing} progress="Reading the table" onLeave={onClose} />
      </Stack>
    </Dialog>
  );
}
