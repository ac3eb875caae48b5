import { type ReactNode, useState } from "react";
import { refreshed } from "../../store/query-client";
import type { KeyPart } from "../../study/record-kind";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/form";
import { useAuthorship, withInputs } from "./detector-tasks";
import type { InputsWorker } from "./inputs.worker";

interface RemoveButtonProps {
  /** As in "the log from 4 March". */
  name: string;
  what: Parameters<InputsWorker["remove"]>[1];
  recordKey: KeyPart[];
}

export function RemoveButton({ name, what, recordKey }: RemoveButtonProps): ReactNode {
  const by = useAuthorship();
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const remove = async (): Promise<void> => {
    await withInputs((api) => api.remove(by, what, recordKey));
    await refreshed();
    close();
  };
  return (
    <>
      <Button variant="quiet" aria-label={`Remove ${name}`} onPress={() => setAsking(true)}>
        Remove
      </Button>
      {isAsking && (
        <Dialog title={`Remove ${name}?`} onClose={close}>
          <Form action="Remove" isDangerous onSubmit={remove} onCancel={close}>
            <p>It will no longer be used. Your own files and the observations are not touched.</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
