import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { readKeyring } from "../../store/keyring";
import { bodies } from "../../study/record-kind";
import { studyKind } from "../../study/records/study";
import { heldKeyKind, studyKeyKind } from "../../study/records/study-key";
import { enterKey, hasKey, type Keyring, lacksKey, missingKeys, renewKey } from "../../study/study-key";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Muted, Row } from "../../ui/layout";
import { useCommit, useRecords, useSession } from "./session";
import styles from "./study-key.module.css";

interface Closable {
  onClose: () => void;
}

export function StudyKeyCard(): ReactNode {
  const keyring = useKeyring();
  const [isShown, setShown] = useState(false);
  const secrets = keyring.held
    .filter((held) => keyring.keys.some(({ check }) => check === held.check))
    .map(({ secret }) => secret);
  return (
    <Card
      title="Study key"
      description={
        "It turns a child's name into their study code. Write it down, guard it like the class lists, and enter it " +
        "on each device that adds children or imports files. Only a full backup with names holds it."
      }
    >
      {secrets.length > 0 && (
        <Row gap={3}>
          <Button onPress={() => setShown(!isShown)}>
            <KeyRound aria-hidden /> {isShown ? "Hide the key" : "Show the key"}
          </Button>
          <span role="status" aria-label="Study key" className={styles.key}>
            {isShown && secrets.join("\n")}
          </span>
        </Row>
      )}
      {keyring.keys.length > 1 && (
        <Muted>
          This study has had {keyring.keys.length} keys, and each finds the children who were added with it.
          This device holds {secrets.length}.
        </Muted>
      )}
      <KeyActions />
    </Card>
  );
}

export function useKeyring(): Keyring {
  const { study } = useSession();
  return { study: study.id, keys: bodies(useRecords(studyKeyKind)), held: bodies(useRecords(heldKeyKind)) };
}

/** What can be done about a key that this device does not hold. Keep it outside any form, as its dialogs have their own. */
export function KeyActions(): ReactNode {
  const keyring = useKeyring();
  const isLead = useSession().coder.role === "lead";
  const [dialog, setDialog] = useState<"enter" | "renew" | null>(null);
  const close = (): void => setDialog(null);
  const isFirst = !hasKey(keyring);
  const isMissing = missingKeys(keyring).length > 0;
  if (isFirst && !isLead) return <Muted>This study has no key yet. A lead makes it.</Muted>;
  if (!isMissing && !lacksKey(keyring)) return null;
  return (
    <Row gap={2}>
      {isMissing && (
        <Button onPress={() => setDialog("enter")}>
          <KeyRound aria-hidden />{" "}
          {lacksKey(keyring) && !isFirst ? "Enter the study key" : "Enter another device's key"}
        </Button>
      )}
      {isLead && lacksKey(keyring) && (
        <Button onPress={() => setDialog("renew")}>
          {isFirst ? "Make the study key" : "The key is lost"}
        </Button>
      )}
      {dialog === "enter" && <EnterKeyDialog onClose={close} />}
      {dialog === "renew" && <RenewKeyDialog isFirst={isFirst} onClose={close} />}
    </Row>
  );
}

function EnterKeyDialog({ onClose }: Closable): ReactNode {
  const keyring = useKeyring();
  const commit = useCommit();
  const [typed, setTyped] = useState("");
  const save = async (): Promise<void> => {
    await commit([enterKey(keyring, typed)]);
    onClose();
  };
  return (
    <Dialog title="Enter the study key" onClose={onClose}>
      <Form action="Use this key" onSubmit={save} onCancel={onClose} isDisabled={!typed.trim()}>
        <TextField
          label="Study key"
          hint="A lead's device shows it under Data > Back up and merge."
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

function RenewKeyDialog({ isFirst, onClose }: Closable & { isFirst: boolean }): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const renew = async (): Promise<void> => {
    // The study's record is written again at today's version, which a release from before study keys refuses.
    await commit(async () => [studyKind.put(study), ...renewKey(await readKeyring(study.id))]);
    onClose();
  };
  return (
    <Dialog title={isFirst ? "Make the study key?" : "Give up the lost key?"} onClose={onClose}>
      <Form
        action={isFirst ? "Make it" : "Use a new key"}
        isDangerous={!isFirst}
        onSubmit={renew}
        onCancel={onClose}
      >
        {isFirst ? (
          <p>
            Make it on one device only. If another lead may have made it already, merge their bundle first.
            Study codes and data stay as they are.
          </p>
        ) : (
          <p>
            Study codes and data stay as they are. But without the old key, Cuebook cannot recognise a file
            that was imported with it, or a child whose name this device lacks, such as one who has withdrawn.
            They would be added a second time. Look for the key on your other devices and in a full backup
            first.
          </p>
        )}
      </Form>
    </Dialog>
  );
}
