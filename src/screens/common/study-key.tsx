import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { bodies } from "../../study/record-kind";
import { heldKeyKind, studyKeyKind } from "../../study/records/study-key";
import { adoptKey, enterKey, type HeldKey, lacksKey, newKey } from "../../study/study-key";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Muted, Row } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useCommit, useRecord, useRecords, useSession } from "./session";
import styles from "./study-key.module.css";

export function StudyKeyCard(): ReactNode {
  const { coder } = useSession();
  const keys = useKeys();
  const commit = useCommit();
  const [isShown, setShown] = useState(false);
  const [isReplacing, setReplacing] = useState(false);
  const key = keys.held.find(({ check }) => check === keys.check);
  const makeKey = async (): Promise<void> => {
    await commit(adoptKey(newKey()));
    setShown(true);
    setReplacing(false);
  };
  const making = useTask(makeKey);
  return (
    <Card
      title="Study key"
      description={
        "It turns a child's name into their study code. Enter it on each device that adds children by name, " +
        "and guard it like the class lists. Only a full backup holds it."
      }
    >
      {key && (
        <Row gap={3}>
          <Button onPress={() => setShown(!isShown)}>
            <KeyRound aria-hidden /> {isShown ? "Hide the key" : "Show the key"}
          </Button>
          <span role="status" aria-label="Study key" className={styles.key}>
            {isShown && key.secret}
          </span>
        </Row>
      )}
      {lacksKey(keys) && (
        <Row gap={2}>
          <EnterKeyButton />
          {coder.role === "lead" && <Button onPress={() => setReplacing(true)}>The key is lost</Button>}
        </Row>
      )}
      {keys.check === undefined && (
        <>
          <Muted>
            This study has none yet. Make it on one device only, then pass the study on to the others.
          </Muted>
          <Row>
            <Button onPress={() => making.start()} isPending={making.isRunning}>
              <KeyRound aria-hidden /> Make the key
            </Button>
          </Row>
          <ErrorNotice error={making.error} />
        </>
      )}
      {isReplacing && (
        <Dialog title="Make a new study key?" onClose={() => setReplacing(false)}>
          <Form action="Make a new key" isDangerous onSubmit={makeKey} onCancel={() => setReplacing(false)}>
            <p>
              Study codes and data stay as they are. But without the old key, a class list no longer finds the
              children whose names this device lacks, and would add them a second time. Name them on the
              roster first, or put their study codes in the list.
            </p>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}

export function useLacksKey(): boolean {
  return lacksKey(useKeys());
}

export function EnterKeyButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onPress={() => setOpen(true)}>
        <KeyRound aria-hidden /> Enter the study key
      </Button>
      {isOpen && <EnterKeyDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function EnterKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { check = "" } = useKeys();
  const commit = useCommit();
  const [typed, setTyped] = useState("");
  const save = async (): Promise<void> => {
    await commit([enterKey(typed, check)]);
    onClose();
  };
  return (
    <Dialog title="Enter the study key" onClose={onClose}>
      <Form action="Use this key" onSubmit={save} onCancel={onClose} isDisabled={!typed.trim()}>
        <TextField
          label="Study key"
          hint="The device that made the study shows it under Data > Back up and merge."
          value={typed}
          onChange={setTyped}
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          autoFocus
        />
      </Form>
    </Dialog>
  );
}

function useKeys(): { check: string | undefined; held: HeldKey[] } {
  return { check: useRecord(studyKeyKind)?.body.check, held: bodies(useRecords(heldKeyKind)) };
}
