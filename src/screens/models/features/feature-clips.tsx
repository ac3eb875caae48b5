import { type ReactNode, useState } from "react";
import { Button } from "../../../ui/button";
import { Dialog } from "../../../ui/dialog";
import { Row } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { LongTable } from "../../../ui/long-table";
import type { Column } from "../../../ui/table";
import { LookGate } from "../../common/look-gate";
import type { MeasurableTrial } from "../../common/video/feature-cache";
import { FaceChooser } from "./face-chooser";
import { FeatureViewer } from "./feature-viewer";

interface FeatureClipsProps {
  label: string;
  /** The whole study's. */
  trials: MeasurableTrial[];
  rows: MeasurableTrial[];
  columns: Column<MeasurableTrial>[];
}

/** A table of clips, from which each opens in the viewer or has its face chosen. */
export function FeatureClips({ label, trials, rows, columns }: FeatureClipsProps): ReactNode {
  const [viewed, setViewed] = useState<MeasurableTrial | null>(null);
  const [choosing, setChoosing] = useState<MeasurableTrial | null>(null);
  const buttons = (each: MeasurableTrial): ReactNode =>
    each.summary && (
      <Row gap={1} justify="end">
        {(each.summary.people.length > 1 || each.source.face) && (
          <Button
            variant="quiet"
            aria-label={`Choose face in ${title(each)}`}
            onPress={() => setChoosing(each)}
          >
            Choose face
          </Button>
        )}
        <Button variant="quiet" aria-label={`View ${title(each)}`} onPress={() => setViewed(each)}>
          View
        </Button>
      </Row>
    );
  return (
    <>
      <LongTable
        label={label}
        rows={rows}
        rowKey={({ trial }) => trial.id}
        columns={[
          { header: "Child", cell: ({ code }) => code },
          { header: "Trial", cell: ({ trial }) => trial.name },
          ...columns,
          { header: "Actions", cell: buttons, alignEnd: true },
        ]}
      />
      {viewed && (
        <Dialog title={`Features of ${title(viewed)}`} wide onClose={() => setViewed(null)}>
          <Loading>
            <LookGate trials={[viewed.trial]}>
              <FeatureViewer clip={viewed} />
            </LookGate>
          </Loading>
        </Dialog>
      )}
      {choosing && (
        <Dialog title={`Which face is ${choosing.code}?`} onClose={() => setChoosing(null)}>
          <Loading>
            <FaceChooser clip={choosing} trials={trials} onDone={() => setChoosing(null)} />
          </Loading>
        </Dialog>
      )}
    </>
  );
}

function title({ code, trial }: MeasurableTrial): string {
  return `${code}, trial ${trial.name}`;
}
