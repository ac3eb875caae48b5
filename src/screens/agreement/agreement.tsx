import { lazy, type ReactNode } from "react";
import { type Section, Sections } from "../../ui/sections";
import { useSession } from "../common/session";

const StudyReport = lazy(async () => ({ default: (await import("./study-report")).StudyReport }));
const OwnTable = lazy(async () => ({ default: (await import("./own-table")).OwnTable }));
const Rounds = lazy(async () => ({ default: (await import("./rounds")).Rounds }));
const GoldSets = lazy(async () => ({ default: (await import("./gold-sets")).GoldSets }));
const Adjudication = lazy(async () => ({ default: (await import("./adjudication")).Adjudication }));
const FinalRule = lazy(async () => ({ default: (await import("./final-rule")).FinalRuleSection }));

export function Agreement(): ReactNode {
  const { study } = useSession();
  const sections: Section[] = [
    { id: "report", title: "Reliability", content: <StudyReport /> },
    study.kind === "classroom"
      ? { id: "rounds", title: "Rounds", content: <Rounds /> }
      : { id: "gold", title: "Gold sets", content: <GoldSets /> },
    { id: "adjudication", title: "Adjudication", content: <Adjudication /> },
    { id: "final", title: "Final labels", content: <FinalRule /> },
    { id: "table", title: "Your own table", content: <OwnTable /> },
  ];
  return <Sections label="Agreement" sections={sections} />;
}
