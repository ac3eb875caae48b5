import { lazy, type ReactNode } from "react";
import { type Section, Sections } from "../../ui/sections";
import { useSession } from "../common/session";

const Rounds = lazy(async () => ({ default: (await import("./rounds")).Rounds }));
const GoldSets = lazy(async () => ({ default: (await import("./gold-sets")).GoldSets }));
const Adjudication = lazy(async () => ({ default: (await import("./adjudication")).Adjudication }));
const FinalRule = lazy(async () => ({ default: (await import("./final-rule")).FinalRuleSection }));

export function Agreement(): ReactNode {
  const { study } = useSession();
  const sections: Section[] = [
    // The study's own report comes first.
    { id: "report", title: "Reliability", content: null },
    // Then what a team does about it.
    study.kind === "classroom"
      ? { id: "rounds", title: "Rounds", content: <Rounds /> }
      : { id: "gold", title: "Gold sets", content: <GoldSets /> },
    { id: "adjudication", title: "Adjudication", content: <Adjudication /> },
    { id: "final", title: "Final labels", content: <FinalRule /> },
    // Last, data from elsewhere.
    { id: "table", title: "Your own table", content: null },
  ];
  return <Sections label="Agreement" sections={sections} />;
}
