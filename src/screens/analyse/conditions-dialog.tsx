import { type ReactNode, useState } from "react";
import { naturalOrder } from "../../study/natural-order";
import { bodies } from "../../study/record-kind";
import { classConditionKind } from "../../study/records/class-condition";
import { classKind } from "../../study/records/school-class";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Muted } from "../../ui/layout";
import { useCommit, useRecords } from "../common/session";

export function ConditionsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const classes = bodies(useRecords(classKind)).sort((a, b) => naturalOrder(a.name, b.name));
  const stored = new Map(bodies(useRecords(classConditionKind)).map((body) => [body.classId, body]));
  const [typed, setTyped] = useState(new Map<string, string>());
  const commit = useCommit();
  const save = async (): Promise<void> => {
    await commit(
      [...typed].flatMap(([classId, text]) => {
        const before = stored.get(classId);
        if (text.trim()) return classConditionKind.put({ classId, condition: text.trim() });
        return before ? classConditionKind.remove(before) : [];
      }),
    );
    onClose();
  };
  return (
    <Dialog title="Each class's condition" onClose={onClose}>
      <Form action="Save" onSubmit={save} onCancel={onClose}>
        <Muted>
          Such as “Control” or “Hints”. Conditions appear in reports and exports, so name no person or school.
        </Muted>
        {classes.map(({ id, name }) => (
          <TextField
            key={id}
            label={name}
            value={typed.get(id) ?? stored.get(id)?.condition ?? ""}
            onChange={(text) => setTyped(new Map(typed).set(id, text))}
            maxLength={60}
          />
        ))}
      </Form>
    </Dialog>
  );
}
