import { type ReactNode, useState } from "react";
import { addedClass, findClass } from "../../study/classroom/roster";
import { classKind, type SchoolClass } from "../../study/records/school-class";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { useRosterEdit } from "./roster-edits";

export const CLASS_NAME_HINT = "It appears in bundles and exports.";

interface ClassDialogProps {
  /** The class to rename. Without one, a class is added. */
  schoolClass?: SchoolClass;
  onSaved: (classId: string) => void;
  onClose: () => void;
}

export function ClassDialog({ schoolClass, onSaved, onClose }: ClassDialogProps): ReactNode {
  const [name, setName] = useState(schoolClass?.name ?? "");
  const edit = useRosterEdit();
  const save = async (): Promise<void> => {
    let id = "";
    await edit(({ classes }) => {
      const namesake = findClass(classes, name);
      if (namesake && namesake.id !== schoolClass?.id)
        throw new Error(`There is already a class “${namesake.name}”.`);
      id = (schoolClass ?? addedClass(classes, name)).id;
      return [classKind.put({ id, name: name.trim() })];
    });
    onSaved(id);
  };
  return (
    <Dialog title={schoolClass ? "Rename class" : "New class"} onClose={onClose}>
      <Form
        action={schoolClass ? "Rename" : "Add class"}
        onSubmit={save}
        onCancel={onClose}
        isDisabled={!name.trim()}
      >
        <TextField
          label="Class name"
          hint={CLASS_NAME_HINT}
          value={name}
          onChange={setName}
          maxLength={60}
          autoFocus
        />
      </Form>
    </Dialog>
  );
}
