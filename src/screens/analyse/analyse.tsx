import { type ReactNode, useEffect, useState } from "react";
import { analysisColumnsKind } from "../../study/records/analysis-columns";
import { Sections } from "../../ui/sections";
import { useRecord, useSession } from "../common/session";
import { AnalysisPage } from "./analysis-page";
import { Analyst } from "./analyst";
import { DEFAULT_CHOICES, PAGES } from "./choices";

export function Analyse(): ReactNode {
  const { study } = useSession();
  const [analyst] = useState(() => new Analyst());
  useEffect(() => analyst.stop, [analyst]);
  const [chosen, setChosen] = useState(DEFAULT_CHOICES);
  const choices = { ...chosen, columns: useRecord(analysisColumnsKind)?.body ?? DEFAULT_CHOICES.columns };
  const sections = PAGES[study.kind].map(({ id, title }) => ({
    id,
    title,
    content: (
      <AnalysisPage
        analyst={analyst}
        page={id}
        choices={choices}
        onChange={(change) => setChosen({ ...chosen, ...change })}
      />
    ),
  }));
  return <Sections label="Analyses" sections={sections} />;
}
