import { Play } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Cue } from "../../../study/records/codebook";
import { participantKind } from "../../../study/records/participant";
import { type Trial, trialKind } from "../../../study/records/trial";
import { Button } from "../../../ui/button";
import { Muted, Row, Stack } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { ErrorNotice } from "../../../ui/notice";
import { useBlinding } from "../blinding";
import { useCommit, useRecord } from "../session";
import { FootagePlayer } from "./footage-player";
import { useQueue } from "./queue";

export function CueExamples({ cue }: { cue: Cue }): ReactNode {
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
  return isOpen ? <FootagePlayer footage={trial.footage} sound={sound} /> : <RecordLook trial={trial} />;
}

/** The trial may come into the coder's queue later, so it plays only once their look at it is on record. */
function RecordLook({ trial }: { trial: Trial }): ReactNode {
  const blinding = useBlinding();
  const commit = useCommit();
  const [error, setError] = useState<Error | null>(null);
  const record = useEffectEvent(() => commit(blinding.looksAt([trial])).catch(setError));
  useEffect(() => void record(), []);
  return <ErrorNotice error={error} />;
}
