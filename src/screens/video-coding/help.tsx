import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Codebook, Cue, Pass } from "../../study/records/codebook";
import { participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import { cuesOf } from "../../study/two-pass";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Columns, Muted, Row, Stack } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { useBlinding } from "../common/blinding";
import { FootagePlayer } from "../common/footage-player";
import { useQueue } from "../common/queue";
import { useRecord } from "../common/session";
import { KEY_HELP } from "./coding-keys";
import styles from "./sheet.module.css";

export function Help(props: { codebook: Codebook; pass: Pass; onClose: () => void }): ReactNode {
  const { codebook, pass, onClose } = props;
  return (
    <Dialog title="Definitions and keys" wide onClose={onClose}>
      <Columns>
        <Stack>
          <h3>Cues</h3>
          <dl className={styles.keys}>
            {cuesOf(codebook, pass).map((cue) => (
              <Entry key={cue.id} keys={[cue.key.toUpperCase()]}>
                <b>{cue.name}.</b> {cue.definition} <Examples cue={cue} />
              </Entry>
            ))}
          </dl>
          <h3>{codebook.label.name}</h3>
          <dl className={styles.keys}>
            {codebook.label.levels.map((level, index) => (
              <Entry key={level.id} keys={[String(index + 1)]}>
                <b>{level.name}.</b> {level.definition}
              </Entry>
            ))}
          </dl>
        </Stack>
        <Stack>
          {KEY_HELP.map(({ title, keys }) => (
            <Stack key={title}>
              <h3>{title}</h3>
              <dl className={styles.keys}>
                {keys.map(([names, action]) => (
                  <Entry key={action} keys={names}>
                    {action}
                  </Entry>
                ))}
              </dl>
            </Stack>
          ))}
        </Stack>
      </Columns>
    </Dialog>
  );
}

function Entry({ keys, children }: { keys: string[]; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>
        {keys.map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </dt>
      <dd>{children}</dd>
    </>
  );
}

function Examples({ cue }: { cue: Cue }): ReactNode {
  const [shown, setShown] = useState<string | null>(null);
  if (cue.examples.length === 0) return null;
  return (
    <Stack gap={2}>
      <Row gap={1}>
        {cue.examples.map((trial, index) => (
          <Button
            key={trial}
            aria-label={`Example ${index + 1} of ${cue.name}`}
            aria-expanded={trial === shown}
            onPress={() => setShown(trial === shown ? null : trial)}
          >
            <Play aria-hidden /> <span>Example {index + 1}</span>
          </Button>
        ))}
      </Row>
      <Loading>{shown && <Example key={shown} id={shown} sound={cue.pass === "unmuted"} />}</Loading>
    </Stack>
  );
}

/** Being an example says how a trial should be coded, so one that the coder has yet to finish is held back. */
function Example({ id, sound }: { id: string; sound: boolean }): ReactNode {
  const trial = useRecord(trialKind, id)?.body;
  const participant = useRecord(participantKind, trial?.participant ?? "")?.body;
  const isTheirs = useQueue().some((queued) => queued.id === id);
  const isOpen = useBlinding().isOpen(id);
  if (!trial?.footage || !participant || participant.consent === "none") {
    return <Muted>This example is no longer in the study, or is not on this device.</Muted>;
  }
  if (isTheirs && !isOpen) {
    return (
      <Muted>This example is one of your own trials. It shows once you have finished both its passes.</Muted>
    );
  }
  return <FootagePlayer footage={trial.footage} sound={sound} />;
}
