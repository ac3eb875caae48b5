import { type ReactNode, useState } from "react";
import type { Login } from "../../study/records/sync-state";
import { databaseUrl, joinedDatabase } from "../../sync/address";
import { Button } from "../../ui/button";
import { Checkbox, TextField } from "../../ui/fields";
import { Row, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { type TaskControls, useTask } from "../../ui/task";
import { INSECURE_ADDRESS } from "../common/insecure-notice";

interface LoginFormProps {
  /** The submit button's words, and what is shown while it works. */
  action: string;
  working: string;
  address?: string;
  isAddressFixed?: boolean;
  onSubmit: (login: Login, where: "tab" | "device", controls: TaskControls) => Promise<void>;
}

export function LoginForm({
  action,
  working,
  isAddressFixed,
  onSubmit,
  ...given
}: LoginFormProps): ReactNode {
  const [address, setAddress] = useState(given.address ?? "");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [stays, setStays] = useState(false);
  const task = useTask(async (controls) => {
    const url = databaseUrl(joinedDatabase(address) ?? address);
    await onSubmit({ url, name: name.trim(), password }, stays ? "device" : "tab", controls);
  });
  if (!isSecureContext) return <Notice tone="error">{INSECURE_ADDRESS}</Notice>;
  const plain = { required: true, autoCapitalize: "none", autoCorrect: "off" };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        task.start();
      }}
    >
      <Stack>
        {!isAddressFixed && (
          <TextField
            {...plain}
            label="Database address"
            hint="Your password is sent to this address, so check that it is your lab's."
            placeholder="https://couch.example.org/my-study"
            inputMode="url"
            value={address}
            onChange={setAddress}
          />
        )}
        <TextField {...plain} label="Login" autoComplete="username" value={name} onChange={setName} />
        <TextField
          {...plain}
          label="Password"
          type="password"
          autoComplete="current-password"
          value={password}
          onChange={setPassword}
        />
        <Checkbox
          label="Stay logged in on this device"
          hint="Anyone who opens this browser can then sync as you. Otherwise you are logged out when the tab closes or the coder changes."
          value={stays}
          onChange={setStays}
        />
        <TaskStatus task={task} label={working} />
        {!task.isRunning && (
          <Row>
            <Button type="submit" variant="primary">
              {action}
            </Button>
          </Row>
        )}
      </Stack>
    </form>
  );
}
