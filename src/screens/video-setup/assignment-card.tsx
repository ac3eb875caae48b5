import { type ReactNode, useState } from "react";
import { shareOrDownload } from "../../device/downloads";
import { bodies } from "../../study/record-kind";
import { assignmentPlanKind, handoutKind } from "../../study/records/assignment";
import { type Coder, coderKind } from "../../study/records/coder";
import { labelKind } from "../../study/records/label";
import { Button, LinkButton } from "../../ui/button";
import { Card, EmptyState, Muted } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { Progress, TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted, percent } from "../../ui/wording";
import { BundleExtrasDialog } from "../common/exchange/bundle-extras";
import type { Extras } from "../common/exchange/bundle-packing";
import { exportBundle } from "../common/exchange/bundles";
import { useCommit, useRecord, useRecords, useSession } from "../common/session";
import { QUEUE_KINDS } from "../common/video/queue";
import { PlanDialog } from "./plan-dialog";
import { inSetupWorker, useWorkerRead } from "./setup-tasks";
import styles from "./video-setup.module.css";

export function AssignmentCard(): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const coders = bodies(useRecords(coderKind)).toSorted((a, b) => a.name.localeCompare(b.name));
  const plan = useRecord(assignmentPlanKind)?.body ?? null;
  const away = new Set(bodies(useRecords(handoutKind)).map(({ coder }) => coder));
  const loads = useWorkerRead("workloads", [...QUEUE_KINDS, labelKind], (api, id) => api.workloads(id));
  const [isPlanning, setPlanning] = useState(false);
  const [lockedFor, setLockedFor] = useState<Coder | null>(null);
  const pack = useTask(async (controls, coder: Coder, extras?: Extras) => {
    const entities = await inSetupWorker((api) => api.packageEntities(study.id, coder.id), controls.signal);
    const file = await exportBundle(study, controls, {
      name: `work package ${coder.name}`,
      entities,
      extras,
    });
    if (await shareOrDownload(file)) await commit([handoutKind.put({ coder: coder.id })]);
  });
  const takeBack = useTask((_, coder: Coder) => commit([handoutKind.remove({ coder: coder.id })]));

  if (loads.trials === 0) {
    return (
      <EmptyState
        title="No trials to assign"
        action={
          <LinkButton to="." search={{ section: "videos" }}>
            Add videos
          </LinkButton>
        }
      >
        Add videos and give each a participant. Then share the trials out among the coders here.
      </EmptyState>
    );
  }
  const rows = coders.map((coder) => {
    const load = loads.coders.find((it) => it.coder === coder.id);
    return { primary: 0, second: 0, finished: 0, ...load, coder };
  });
  const handout = (coder: Coder): ReactNode => (
    <div className={styles.handout}>
      {away.has(coder.id) && (
        <Button
          variant="quiet"
          aria-label={`Mark as returned: ${coder.name}`}
          onPress={() => takeBack.start(coder)}
        >
          Mark as returned
        </Button>
      )}
      <Button aria-label={`Work package for ${coder.name}`} onPress={() => pack.start(coder)}>
        Work package
      </Button>
      <Button aria-label={`With videos, for ${coder.name}`} onPress={() => setLockedFor(coder)}>
        With videos
      </Button>
    </div>
  );
  return (
    <Card
      title="Assignment"
      description={
        plan
          ? `${counted(loads.trials, "trial")}, of which ${loads.doubled.toLocaleString("en")} ` +
            `(${percent(loads.doubled / loads.trials)}) have a second coder. Seed ${plan.seed}.`
          : `Until you assign them, every coder has all ${counted(loads.trials, "trial")} in their queue.`
      }
      actions={
        <Button
          variant={plan && loads.unassigned === 0 ? "secondary" : "primary"}
          onPress={() => setPlanning(true)}
        >
          {plan ? "Assign again" : "Assign trials"}
        </Button>
      }
    >
      {plan && loads.unassigned > 0 && (
        <Notice tone="warning">
          {counted(loads.unassigned, "trial is", "trials are")} in nobody's queue. Assign again.
        </Notice>
      )}
      {loads.coders.length > 0 && (
        <>
          <Table
            label="Assignment"
            rows={rows}
            rowKey={(row) => row.coder.id}
            columns={[
              { header: "Coder", cell: (row) => row.coder.name },
              { header: "As primary", cell: (row) => row.primary.toLocaleString("en"), alignEnd: true },
              { header: "As second", cell: (row) => row.second.toLocaleString("en"), alignEnd: true },
              {
                header: "Both passes done",
                cell: ({ finished, primary, second }) =>
                  primary + second === 0 ? (
                    "None assigned"
                  ) : (
                    <Progress
                      label={`${finished} of ${primary + second}`}
                      share={finished / (primary + second)}
                    />
                  ),
              },
              { header: "On another device", cell: (row) => handout(row.coder), alignEnd: true },
            ]}
          />
          <Muted>
            A coder on this device presses the name at the top and picks their own. For another device, a work
            package holds one coder's trials and nobody else's labels. They import it, find the videos there,
            and send a bundle back. Until it is marked as returned, assigning again leaves their trials with
            them.
          </Muted>
        </>
      )}
      <TaskStatus task={pack} label="Making the work package" />
      <ErrorNotice error={takeBack.error} />
      {lockedFor && (
        <BundleExtrasDialog
          title={`Work package for ${lockedFor.name}, with its videos`}
          offers={{ names: false, videos: true }}
          onExport={(extras) => pack.start(lockedFor, extras)}
          onClose={() => setLockedFor(null)}
        />
      )}
      {isPlanning && <PlanDialog coders={coders} plan={plan} onClose={() => setPlanning(false)} />}
    </Card>
  );
}
