import type { ReactNode } from "react";
import { type AnalysisColumns, analysisColumnsKind, type Role } from "../../study/records/analysis-columns";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Checkbox, Select } from "../../ui/fields";
import { Columns, Muted, Row, Stack } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useCommit } from "../common/session";
import type { Menus } from "./analysis";

const LABELS: Record<Role, string> = {
  condition: "Condition",
  difficulty: "Difficulty",
  correctness: "Correctness",
  order: "Trial order",
  age: "Age",
  gender: "Gender",
};
const AGE_UNITS = [
  { value: "detect", label: "Detect" },
  { value: "years", label: "Years" },
  { value: "months", label: "Months" },
  { value: "days", label: "Days" },
] as const;

/** Which of the lab's columns means what, and how each was read. */
export function ColumnsDialog(props: {
  menus: Menus;
  chosen: AnalysisColumns;
  onClose: () => void;
}): ReactNode {
  const { menus, chosen, onClose } = props;
  const commit = useCommit();
  const save = useTask((_, change: Partial<AnalysisColumns>) =>
    commit([analysisColumnsKind.put({ ...chosen, ...change })]),
  );
  return (
    <Dialog title="What the columns mean" onClose={onClose} wide>
      <Muted>Columns are recognised by their names and values. What you change is kept on this device.</Muted>
      <Columns minWidth={300}>
        {menus.roles.map(({ role, column, assumed }) => (
          <Stack key={role} gap={2}>
            <Select
              label={LABELS[role]}
              hint={assumed}
              options={[{ value: "", label: "None" }, ...menus.columns]}
              value={chosen.picked[role] ?? column?.value ?? ""}
              onChange={(id) => save.start({ picked: { ...chosen.picked, [role]: id } })}
            />
            {role === "difficulty" && column && (
              <Checkbox
                label="It runs the other way"
                value={chosen.isReversed}
                onChange={(isReversed) => save.start({ isReversed })}
              />
            )}
            {role === "age" && column && (
              <Select
                label="Unit of age"
                options={AGE_UNITS}
                value={chosen.ageUnit ?? "detect"}
                onChange={(unit) => save.start({ ageUnit: unit === "detect" ? null : unit })}
              />
            )}
          </Stack>
        ))}
      </Columns>
      <ErrorNotice error={save.error} />
      <Row justify="end">
        <Button variant="primary" onPress={onClose}>
          Done
        </Button>
      </Row>
    </Dialog>
  );
}
