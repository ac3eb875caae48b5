import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../../store/queries";
import { importedFeaturesKind } from "../../../study/records/imported-features";
import { DropZone } from "../../../ui/drop-zone";
import { Card } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { Notice } from "../../../ui/notice";
import { Table } from "../../../ui/table";
import { useSession } from "../../common/session";
import { Removal } from "../removal";
import { inImporter, originName } from "./feature-import-client";
import type { FeatureDrop } from "./feature-import-plan";
import { FeatureImportReview } from "./feature-import-review";
import { stockRemoval } from "./feature-stock";

export function FeatureImport(): ReactNode {
  const [dropped, setDropped] = useState<FeatureDrop[] | null>(null);
  const [outcome, setOutcome] = useState<string | null>(null);
  const close = (imported: string | null): void => {
    setDropped(null);
    setOutcome(imported);
  };
  if (dropped) return <FeatureImportReview dropped={dropped} onClose={close} />;
  return (
    <>
      <Card
        title="Import features"
        description={
          "Features made elsewhere take the place of Cuebook's own, and need no video. " +
          "They go into backups. Import their labels on the Data tab."
        }
      >
        {outcome && <Notice tone="success">Imported {outcome}.</Notice>}
        <DropZone
          label="Drop feature files or a folder here"
          hint={
            "OpenFace or COVAREP output, named after its video or as P01_3.csv. " +
            "Or any table of participant, trial, time and numbers, with a split column if it has one."
          }
          takes="folders"
          onFiles={(files) => setDropped(files.map(({ file, path }) => ({ file, path })))}
        />
      </Card>
      <Loading>
        <Stock />
      </Loading>
    </>
  );
}

function Stock(): ReactNode {
  const study = useSession().study.id;
  const stock = useSuspenseQuery(
    studyQuery(study, ["imported-features"], [importedFeaturesKind], () =>
      inImporter((api) => api.stock(study)),
    ),
  ).data;
  if (stock.length === 0) return null;
  return (
    <Card title="Imported features">
      <Table
        stacks
        label="Imported features"
        rows={stock}
        columns={[
          { header: "From", cell: ({ origin }) => originName(origin) },
          { header: "Modality", cell: ({ modality }) => modality },
          { header: "Measures", cell: ({ names }) => names.length, alignEnd: true },
          { header: "Trials", cell: ({ trials }) => trials.toLocaleString("en"), alignEnd: true },
          {
            header: "Actions",
            alignEnd: true,
            cell: (each) => (
              <Removal
                action="Remove"
                question={`Remove these ${each.modality} features?`}
                changes={() => stockRemoval(study, each)}
              >
                The trials and their labels stay. To have the features back, import their files again.
              </Removal>
            ),
          },
        ]}
      />
    </Card>
  );
}
