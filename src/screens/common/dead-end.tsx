import type { ReactNode } from "react";
import { Button, LinkButton } from "../../ui/button";
import { Page, Row } from "../../ui/layout";
import { AppBar } from "./app-bar";

/** A whole page for something that cannot be shown, with the ways on from it. */
export function DeadEnd({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <>
      <AppBar />
      <Page>
        <h1>{title}</h1>
        <p>{children}</p>
        <Row>
          <LinkButton to="/" variant="primary">
            All studies
          </LinkButton>
          <Button onPress={() => location.reload()}>Reload</Button>
        </Row>
      </Page>
    </>
  );
}
