import { useQuery } from "@tanstack/react-query";
import type { Remote } from "comlink";
import { type ReactNode, useState } from "react";
import { runInWorker } from "../../device/worker-task";
import { studyQuery } from "../../store/queries";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { ErrorNotice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { useSession } from "../common/session";
import type { TeamResultsWorker } from "./team-results.worker";

interface TeamResultsProps<Result> {
  /** What is being done, for the progress bar. With the coder, it is also the key of the result. */
  label: string;
  /** It is worked out again when a record of these kinds changes. */
  kinds: Parameters<typeof studyQuery>[2];
  compute: (worker: Remote<TeamResultsWorker>) => Promise<Result>;
  children: (result: Result) => ReactNode;
}

/** A result over the whole study, worked out off the main thread each time that it comes on screen. */
export function TeamResults<Result>(props: TeamResultsProps<Result>): ReactNode {
  const [isCancelled, setCancelled] = useState(false);
  if (!isCancelled) return <Running {...props} onCancel={() => setCancelled(true)} />;
  return (
    <Row>
      <Button onPress={() => setCancelled(false)}>Start again</Button>
    </Row>
  );
}

function Running<Result>(props: TeamResultsProps<Result> & { onCancel: () => void }): ReactNode {
  const { label, kinds, compute, children, onCancel } = props;
  const { study, coder } = useSession();
  const run = ({ signal }: { signal: AbortSignal }): Promise<Result> =>
    runInWorker(
      new Worker(new URL("./team-results.worker.ts", import.meta.url), { type: "module" }),
      compute,
      signal,
    );
  const { data, error } = useQuery({
    ...studyQuery(study.id, [label, coder.id], kinds, run),
    gcTime: 0,
  });
  if (error) return <ErrorNotice error={error} />;
  if (data !== undefined) return <Loading>{children(data)}</Loading>;
  return (
    <Row>
      <Progress label={label} share={null} />
      <Button onPress={onCancel}>Cancel</Button>
    </Row>
  );
}
