import type { ReactNode } from "react";
import { LinkButton } from "../../ui/button";
import { EmptyState, Page } from "../../ui/layout";
import { AppBar } from "./app-bar";
import { useSession } from "./session";

/** A whole page in place of a coding screen that may not open, with the way back to the Code tab. */
export function Refusal(props: { title: string; action?: ReactNode; children: ReactNode }): ReactNode {
  const { study } = useSession();
  const actions = (
    <>
      {props.action}
      <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
        {study.kind === "video" ? "Go to your queue" : "All lessons"}
      </LinkButton>
    </>
  );
  return (
    <>
      <AppBar study={study} />
      <Page>
        <EmptyState title={props.title} action={actions}>
          {props.children}
        </EmptyState>
      </Page>
    </>
  );
}
