import { type ReactNode, useState } from "react";
import type { Changes } from "../../store/commit";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/form";
import { useCommit } from "../common/session";

interface RemovalProps {
  /** The button's words. */
  action: string;
  question: string;
  changes: Changes;
  /** What is lost and what stays. */
  children: ReactNode;
}

export function Removal({ action, question, changes, children }: RemovalProps): ReactNode {
  const commit = useCommit();
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  return (
    <>
      <Button variant="quiet" onPress={() => setAsking(true)}>
        {action}
      </Button>
      {isAsking && (
        <Dialog title={question} onClose={close}>
          <Form action={action} isDangerous onCancel={close} onSubmit={() => commit(changes).then(close)}>
            <p>{children}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
