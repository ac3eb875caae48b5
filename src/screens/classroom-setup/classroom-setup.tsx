import type { ReactNode } from "react";
import { Sections } from "../../ui/sections";
import { CodersCard } from "../common/coders-card";
import { Classes } from "./classes";
import { SchemeSection } from "./scheme-section";
import { Tablets } from "./tablets";

export function ClassroomSetup(): ReactNode {
  return (
    <Sections
      label="Set up"
      sections={[
        { id: "classes", title: "Classes", content: <Classes /> },
        { id: "scheme", title: "Scheme", content: <SchemeSection /> },
        { id: "coders", title: "Coders", content: <CodersCard /> },
        { id: "tablets", title: "Tablets", content: <Tablets /> },
      ]}
    />
  );
}
