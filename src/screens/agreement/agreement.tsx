import type { ReactNode } from "react";
import { type Section, Sections } from "../../ui/sections";

export function Agreement(): ReactNode {
  const sections: Section[] = [
    // The study's own report comes first.
    { id: "report", title: "Reliability", content: null },
    // Then what a team does about it.
    // Last, data from elsewhere.
    { id: "table", title: "Your own table", content: null },
  ];
  return <Sections label="Agreement" sections={sections} />;
}
