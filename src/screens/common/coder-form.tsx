import { type ReactNode, useState } from "react";
import { commit } from "../../store/commit";
import { refreshed } from "../../store/query-client";
import { readRecord } from "../../store/reads";
import { type Coder, coderKind, newCoder } from "../../study/records/coder";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";

interface CoderFormProps {
  study: string;
  /** Who is adding them, or null where they add themselves. */
  author: string | null;
  label: string;
  action: string;
  onAdded?: (coder: Coder) => void;
}

/** Adds a coder. A name in use is refused, so that two people never share one set of labels. */
export function CoderForm({ study, author, label, action, onAdded }: CoderFormProps): ReactNode {
  const [name, setName] = useState("");
  const add = async (): Promise<void> => {
    const coder = newCoder(name, "coder");
    await commit({ study, author: author ?? coder.id }, async () => {
      const taken = await readRecord(study, coderKind, coder.id);
      if (taken)
        throw new Error(`“${taken.body.name}” is already a coder here. Another person needs another name.`);
      return [coderKind.put(coder)];
    });
    await refreshed();
    setName("");
    onAdded?.(coder);
  };
  return (
    <Form action={action} onSubmit={add} isDisabled={!name.trim()}>
      <TextField label={label} hint={CODER_NAME_HINT} value={name} onChange={setName} maxLength={40} />
    </Form>
  );
}

export const CODER_NAME_HINT = "Initials are enough. It appears in bundles and exports.";
