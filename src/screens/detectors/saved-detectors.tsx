import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { DEFAULT_SEED } from "../../learn/detectors/examples";
import { MODEL_NAMES, type ModelName, MODELS } from "../../learn/detectors/models";
import { studyQuery } from "../../store/queries";
import { randomId } from "../../study/ids";
import { detectorKind } from "../../study/records/detector";
import { participantKind } from "../../study/records/participant";
import { Button } from "../../ui/button";
import { Select, TextField } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Card, Muted, Row } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { useSession } from "../common/session";
import { DetectorCard } from "./detector-card";
import { fitDetector, useInputsTask, withInputs } from "./detector-tasks";
import { NoTable } from "./no-table";
import type { Overview } from "./overview";

export function SavedDetectors({ overview }: { overview: Overview }): ReactNode {
  const study = useSession().study.id;
  const detectors = useSuspenseQuery(
    studyQuery(study, ["detectors"], [detectorKind, participantKind], ({ signal }) =>
      withInputs((api) => api.detectors(study), signal),
    ),
  ).data;
  const importing = useInputsTask((api, { by }, file: File) => api.saveDetector(by, file));
  return (
    <>
      <Card
        title="Fit a final detector"
        description="It is trained on every observation, so it has no test score of its own. Report the comparison's score for that model."
        actions={<FileButton onFiles={([file]) => importing.start(file)}>Import a detector</FileButton>}
      >
        {overview.table.rows === 0 ? <NoTable /> : <FitForm overview={overview} />}
        <TaskStatus task={importing} label="Reading the detector" />
      </Card>
      {detectors.map((detector) => (
        <DetectorCard key={detector.id} detector={detector} sources={overview.sources} />
      ))}
    </>
  );
}

function FitForm({ overview: { table, settings } }: { overview: Overview }): ReactNode {
  const { simulated } = useSession().study;
  const [model, setModel] = useState<ModelName>("recommended");
  const [name, setName] = useState("");
  const offered = MODEL_NAMES.filter(
    (each) => !each.startsWith("knn") && (table.hasSequences || !MODELS[each].isMultiTask),
  );
  const fitting = useInputsTask(async (api, controls) => {
    const options = { models: [model], usesPriorStates: false, splitsModalities: false, seed: DEFAULT_SEED };
    await api.saveDetector(controls.by, {
      ...(await fitDetector(controls.by.study, options, controls)),
      id: randomId(),
      name: name.trim() || `${MODELS[model].title} detector`,
      model,
      simulated,
      window: table.isImported ? null : settings.window,
    });
  });
  return (
    <>
      <Row align="end">
        <Select
          label="Model"
          options={offered.map((each) => ({ value: each, label: MODELS[each].title }))}
          value={model}
          onChange={setModel}
        />
        <TextField
          label="Name"
          placeholder={`${MODELS[model].title} detector`}
          value={name}
          onChange={setName}
        />
        <Button variant="primary" onPress={() => fitting.start()} isPending={fitting.isRunning}>
          Fit and save
        </Button>
      </Row>
      <Muted>kNN is not offered, as its file would be a copy of the students' rows.</Muted>
      <TaskStatus task={fitting} label="Fitting the detector" />
    </>
  );
}
