import type { ReactNode } from "react";
import { Button } from "./button";
import { Row, Stack } from "./layout";
import { ErrorNotice } from "./notice";
import { useTask } from "./task";

interface FormProps {
  /** The submit button's words. */
  action: string;
  /** Whatever it throws is shown above the buttons, and the fields keep their values. */
  onSubmit: () => Promise<unknown> | void;
  onCancel?: () => void;
  isDangerous?: boolean;
  isDisabled?: boolean;
  children: ReactNode;
}

export function Form({
  action,
  onSubmit,
  onCancel,
  isDangerous,
  isDisabled,
  children,
}: FormProps): ReactNode {
  const task = useTask(async () => onSubmit());
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        task.start();
      }}
    >
      <Stack>
        {children}
        <ErrorNotice error={task.error} />
        <Row justify="end" gap={2}>
          {onCancel && <Button onPress={onCancel}>Cancel</Button>}
          <Button
            type="submit"
            variant={isDangerous ? "danger" : "primary"}
            isDisabled={isDisabled}
            isPending={task.isRunning}
          >
            {action}
          </Button>
        </Row>
      </Stack>
    </form>
  );
}
