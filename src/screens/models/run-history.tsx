import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../store/queries";
import { readBodies } from "../../store/reads";
import type { Change } from "../../study/record-kind";
import { candidateKind } from "../../study/records/model";
import { type TrainingRun, trainingRunKind } from "../../study/records/training-run";
import { Button, LinkButton } from "../../ui/button";
import { Card, EmptyState } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { Badge } from "../../ui/notice";
import { dateAndTime } from "../../ui/wording";
import { useSession } from "../common/session";
import {
  followsPreset,
  formatSpread,
  nameOf,
  readTrainingRuns,
  scoresOf,
} from "../common/video/training-runs";
import { Removal } from "./removal";
import { mainResult, Results } from "./results";

export function useTrainingRuns(): (TrainingRun & { at: number })[] {
  const { id } = useSession().study;
  return useSuspenseQuery(studyQuery(id, ["training-runs"], [trainingRunKind], () => readTrainingRuns(id)))
    .data;
}

export function RunHistory(): ReactNode {
  const { study } = useSession();
  const runs = useTrainingRuns();
  const [chosen, setChosen] = useState("");
  const shown = runs.find(({ id }) => id === chosen) ?? runs[0];
  if (!shown) {
    return (
      <EmptyState title="No runs yet" action={<TrainLink />}>
        Every training run is listed here with its scores, so that you can compare them and report them all.
      </EmptyState>
    );
  }
  const removal = async (): Promise<Change[]> => [
    trainingRunKind.remove(shown),
    ...(await readBodies(study.id, candidateKind, shown.id)).map((candidate) =>
      candidateKind.remove(candidate),
    ),
  ];
  return (
    <>
      <Card
        title="Runs"
        description="Trying many settings and reporting the best test score overstates it."
        actions={
          <Removal action="Remove run" question="Remove the run that is shown?" changes={removal}>
            Its scores and unsaved models go. Saved models stay.
          </Removal>
        }
      >
        <LongTable
          label="Runs"
          rows={runs}
          rowKey={({ id }) => id}
          columns={[
            { header: "Finished", cell: ({ at }) => dateAndTime(at) },
            {
              header: "Model",
              cell: (run) =>
                nameOf(mainResult(run)) +
                (run.results.length > 2 ? ` and ${run.results.length - 2} more` : ""),
            },
            {
              header: "Settings",
              cell: ({ settings }) =>
                `Seed ${settings.seed}${settings.architectures.some(followsPreset) ? `, ${settings.preset} preset` : ""}`,
            },
            {
              header: "Macro F1",
              cell: (run) => formatSpread(scoresOf(run, mainResult(run)).macroF1),
              alignEnd: true,
            },
            {
              header: "Baseline",
              cell: (run) => formatSpread(scoresOf(run, run.results[0]!).macroF1),
              alignEnd: true,
            },
            {
              header: "AUC",
              cell: (run) => formatSpread(scoresOf(run, mainResult(run)).auc),
              alignEnd: true,
            },
            {
              header: "Results",
              cell: (run) =>
                run === shown ? (
                  <Badge>Shown below</Badge>
                ) : (
                  <Button onPress={() => setChosen(run.id)}>Show</Button>
                ),
              alignEnd: true,
            },
          ]}
        />
      </Card>
      <Results key={shown.id} run={shown} />
    </>
  );
}

export function TrainLink(): ReactNode {
  return (
    <LinkButton variant="primary" to="." search={{ section: "train" }}>
      Train a model
    </LinkButton>
  );
}
