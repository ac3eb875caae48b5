import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { proxy } from "comlink";
import { sum } from "d3-array";
import { type ReactNode, useId, useState } from "react";
import { Button } from "../../../ui/button";
import { Card, Row } from "../../../ui/layout";
import { LongTable } from "../../../ui/long-table";
import { ErrorNotice, Notice } from "../../../ui/notice";
import { Progress, TaskStatus } from "../../../ui/progress";
import { useTask } from "../../../ui/task";
import { counted, percent } from "../../../ui/wording";
import { ImportChoiceFields } from "../../common/exchange/import-choice-fields";
import { useSession } from "../../common/session";
import { inImporter, originName } from "./feature-import-client";
import type { FeatureDrop } from "./feature-import-plan";

interface ReviewProps {
  dropped: FeatureDrop[];
  onClose: (imported: string | null) => void;
}

const FAILURES_SHOWN = 5;

export function FeatureImportReview({ dropped, onClose }: ReviewProps): ReactNode {
  const { study, coder } = useSession();
  const [answers, setAnswers] = useState<ReadonlyMap<string, string>>(new Map());
  const [share, setShare] = useState(0);
  const request = { study: study.id, dropped, answers };
  const {
    data: preview,
    error,
    isFetching,
  } = useQuery({
    queryKey: ["feature-import", useId(), [...answers]],
    queryFn: ({ signal }) => inImporter((api) => api.preview(request, proxy(setShare)), signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { files = [], failures = [], notes = [], asked = [] } = preview ?? {};
  const sequences = sum(files, ({ trials }) => trials);
  const storing = useTask(async ({ signal, onProgress }) => {
    await inImporter((api) => api.store(request, coder.id, proxy(onProgress)), signal);
    onClose(`${counted(sequences, "sequence")} of features`);
  });
  return (
    <>
      <Card title="Features to import" description="Nothing is stored until you press Import.">
        <ErrorNotice error={error} />
        {files.length > 0 && (
          <LongTable
            label="Features to import"
            rows={files}
            columns={[
              { header: "File", cell: ({ path }) => path },
              { header: "Read as", cell: ({ format, modality }) => `${originName(format)}, ${modality}` },
              { header: "Trials", cell: ({ trials }) => trials.toLocaleString("en"), alignEnd: true },
              { header: "Measures", cell: ({ measures }) => measures, alignEnd: true },
              { header: "Step", cell: ({ stepMs }) => `${stepMs} ms`, alignEnd: true },
              { header: "Longest", cell: ({ longestMs }) => `${longestMs / 1000} s`, alignEnd: true },
              { header: "Steps with values", cell: ({ measured }) => percent(measured), alignEnd: true },
            ]}
          />
        )}
        {failures.slice(0, FAILURES_SHOWN).map(({ path, text }, index) => (
          <Notice key={index} tone="error">
            {path}: {text}
          </Notice>
        ))}
        {failures.length > FAILURES_SHOWN && (
          <Notice tone="error">
            {counted(failures.length - FAILURES_SHOWN, "more file")} cannot be used.
          </Notice>
        )}
        {notes.map((note) => (
          <Notice key={note}>{note}</Notice>
        ))}
        {isFetching && <Progress label="Reading" share={share} />}
        <TaskStatus task={storing} label="Importing" />
        {!storing.isRunning && (
          <Row justify="end" gap={2}>
            <Button onPress={() => onClose(null)}>Cancel</Button>
            <Button
              variant="primary"
              isDisabled={isFetching || failures.length > 0 || sequences === 0}
              onPress={() => storing.start()}
            >
              Import
            </Button>
          </Row>
        )}
      </Card>
      {asked.length > 0 && (
        <ImportChoiceFields
          asked={asked}
          answers={answers}
          isDisabled={storing.isRunning}
          onAnswer={(key, answer) => setAnswers(new Map(answers).set(key, answer))}
        />
      )}
    </>
  );
}
