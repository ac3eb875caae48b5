import { FileSpreadsheet } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RosterOptions, RosterTable } from "../../formats/roster";
import type { Roster } from "../../study/classroom/roster";
import { randomId } from "../../study/ids";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Checkbox, Select, TextArea } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { inRosterWorker } from "./roster-import";
import { RosterMapping } from "./roster-mapping";

interface RosterDialogProps {
  roster: Roster;
  /** The class that students join unless a column says otherwise. */
  className: string;
  onSaved: (classId: string, outcome: string) => void;
  onClose: () => void;
}

interface Reading {
  id: string;
  source: File | string;
  options: RosterOptions;
  table: RosterTable;
}

export function RosterDialog({ roster, onSaved, onClose, ...initial }: RosterDialogProps): ReactNode {
  const [text, setText] = useState("");
  const [className, setClassName] = useState(initial.className);
  const [reading, setReading] = useState<Reading | null>(null);
  const read = useTask(async ({ signal }, source: File | string, options: RosterOptions = {}) => {
    const table = await inRosterWorker((api) => api.read(source, options), signal);
    setReading({ id: randomId(), source, options, table });
  });

  return (
    <Dialog title="Add a roster" onClose={onClose} wide>
      {reading ? (
        <Loading>
          <RosterMapping
            key={reading.id}
            table={reading.table}
            classes={roster.classes}
            className={className}
            onClassName={setClassName}
            onSaved={onSaved}
            onBack={() => setReading(null)}
          >
            {reading.table.sheets.length > 1 && (
              <Select
                label="Sheet"
                options={reading.table.sheets.map((sheet) => ({ value: sheet, label: sheet }))}
                value={reading.table.sheets[0] ?? ""}
                onChange={(sheet) => read.start(reading.source, { sheet })}
              />
            )}
            <Checkbox
              label="The first row is a header"
              value={reading.table.hasHeader}
              onChange={(hasHeader) => read.start(reading.source, { ...reading.options, hasHeader })}
            />
          </RosterMapping>
        </Loading>
      ) : (
        <>
          <TextArea
            label="Paste the class list"
            hint="One student a line, or columns copied from a spreadsheet: name, seat, login, consent, class, study code."
            rows={10}
            value={text}
            onChange={setText}
            autoFocus
          />
          <Row justify="space-between">
            <FileButton onFiles={([file]) => read.start(file)}>
              <FileSpreadsheet aria-hidden /> Open a CSV or Excel file
            </FileButton>
            <Button variant="primary" isDisabled={!text.trim()} onPress={() => read.start(text)}>
              Preview
            </Button>
          </Row>
        </>
      )}
      <TaskStatus task={read} label="Reading the list" />
    </Dialog>
  );
}
