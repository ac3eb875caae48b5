import { useSuspenseQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { studyQuery } from "../../store/queries";
import { Notice } from "../../ui/notice";
import { Sections } from "../../ui/sections";
import { useSession } from "../common/session";
import { MEASURABLE_KINDS, readMeasurableTrials } from "../common/video/feature-cache";
import { AssistedCoding } from "./assisted-coding";
import { featureSections } from "./features/feature-sections";
import { Live } from "./live/live";
import { RunHistory } from "./run-history";
import { SavedModels } from "./saved-models";
import { Training } from "./training";

export function Models(): ReactNode {
  const { study, coder } = useSession();
  const read = studyQuery(study.id, ["measurable-trials"], MEASURABLE_KINDS, () =>
    readMeasurableTrials(study.id),
  );
  const trials = useSuspenseQuery(read).data;
  const saved = <SavedModels />;
  const sections = [
    { id: "train", title: "Train", content: <Training trials={trials} /> },
    { id: "runs", title: "Runs", content: <RunHistory /> },
    { id: "saved", title: "Saved models", content: saved },
    { id: "live", title: "Live", content: <Live /> },
    { id: "assisted", title: "Assisted coding", content: <AssistedCoding /> },
    ...featureSections(trials),
  ];
  return (
    <>
      {study.simulated && (
        <Notice>This study is simulated, so its scores say nothing about real children.</Notice>
      )}
      {coder.role === "lead" ? <Sections label="Models" sections={sections} /> : saved}
    </>
  );
}
