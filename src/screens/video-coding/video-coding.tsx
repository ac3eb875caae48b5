import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { type Pass, passSchema } from "../../study/records/codebook";
import type { CodableTrial } from "../../study/video/queue";
import type { QueueProgress } from "../../study/video/queue-progress";
import { mayOpen } from "../../study/video/two-pass";
import { Refusal } from "../common/refusal";
import { useSession } from "../common/session";
import { useRunProgress } from "./coding-run";
import { Desk } from "./desk";
import { trialWorkQuery } from "./trial-work";

/** One pass over a coder's queue. An address opens nothing that the queue would not. */
export function VideoCoding(): ReactNode {
  const params = useParams({ from: "/study/$studyId/pass/$pass/$trialId" });
  const progress = useRunProgress();
  const pass = passSchema.safeParse(params.pass).data;
  const trial = progress.queue[progress.positionOf(params.trialId)];
  if (!isSecureContext)
    return (
      <Refusal title="Coding needs a secure address">
        On plain HTTP a browser can neither store nor decode video. Open Cuebook from an HTTPS host, or from
        localhost.
      </Refusal>
    );
  if (!pass) return <Refusal title="There is no such pass">A pass is muted or unmuted.</Refusal>;
  if (!trial) {
    return (
      <Refusal title="This trial is not in your queue">
        It is someone else's, it is left out of the study, or it is not on this device.
      </Refusal>
    );
  }
  return <Run key={pass} pass={pass} trial={trial} progress={progress} />;
}

function Run(props: { pass: Pass; trial: CodableTrial; progress: QueueProgress<CodableTrial> }): ReactNode {
  const { pass, trial } = props;
  const { study, coder } = useSession();
  const [justFinished] = useState(() => new Set<string>());
  const place = { coder: coder.id, trial: trial.id, participant: trial.participant, pass };
  const work = useSuspenseQuery(trialWorkQuery(study.id, place)).data;
  if (!mayOpen(pass, work)) {
    return (
      <Refusal title="The muted pass comes first">
        A trial's sound stays off until you have finished its muted pass.
      </Refusal>
    );
  }
  return <Desk {...props} place={place} work={work} justFinished={justFinished} />;
}
