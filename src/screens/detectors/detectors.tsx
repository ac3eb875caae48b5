import { useSuspenseQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { ComparisonOptions } from "../../learn/detectors/comparison";
import { studyQuery } from "../../store/queries";
import { detectorComparisonKind } from "../../study/records/detector";
import { EmptyState } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Sections } from "../../ui/sections";
import { useTask } from "../../ui/task";
import { useCommit, useSession } from "../common/session";
import { Comparison } from "./comparison";
import { compareModels, useAuthorship, withInputs } from "./detector-tasks";
import { Inputs } from "./inputs";
import { OffsetAdvice } from "./log-offset";
import { SavedDetectors } from "./saved-detectors";

/** A classroom study's Models tab. */
export function Detectors(): ReactNode {
  if (useSession().coder.role === "lead") return <LeadsDetectors />;
  return (
    <EmptyState title="Detectors are for the study's leads">
      They are made from every observer's codes. To work on them, switch to a lead with the button at the top.
    </EmptyState>
  );
}

function LeadsDetectors(): ReactNode {
  const { study } = useSession();
  const by = useAuthorship();
  const commit = useCommit();
  const overview = useSuspenseQuery(
    studyQuery(study.id, ["detector-overview"], "all", ({ signal }) =>
      withInputs((api) => api.overview(by), signal),
    ),
  ).data;
  // Held here, so that a long comparison goes on while another section is open.
  const comparing = useTask(async (controls, options: ComparisonOptions) => {
    const { fingerprint } = overview.table;
    const report = await compareModels(study.id, options, controls);
    await commit([detectorComparisonKind.put({ fingerprint, report })]);
  });
  // A wrong offset spoils every score, so each section asks about it.
  const advice =
    overview.observations > 0 &&
    !overview.table.isImported &&
    overview.sources.map((source) => <OffsetAdvice key={source.id} source={source} />);
  const sections = [
    { id: "inputs", title: "Inputs", content: <Inputs overview={overview} /> },
    {
      id: "compare",
      title: "Compare models",
      content: <Comparison table={overview.table} comparing={comparing} />,
    },
    { id: "detectors", title: "Detectors", content: <SavedDetectors overview={overview} /> },
  ];
  return (
    <>
      {study.simulated && (
        <Notice>This study is simulated, so its scores say nothing about real students.</Notice>
      )}
      <Sections
        label="Models"
        sections={sections.map((section) => ({
          ...section,
          content: (
            <>
              {advice}
              {section.content}
            </>
          ),
        }))}
      />
    </>
  );
}
