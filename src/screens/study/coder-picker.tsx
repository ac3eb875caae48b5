import { UserRound } from "lucide-react";
import type { ReactNode } from "react";
import type { Coder } from "../../study/records/coder";
import type { Study } from "../../study/records/study";
import { Button } from "../../ui/button";
import { Card, Columns, Page, Row } from "../../ui/layout";
import { AppBar } from "../common/app-bar";
import { CoderForm } from "../common/coder-form";

export function CoderPicker(props: {
  study: Study;
  coders: Coder[];
  onPick: (coder: string) => void;
}): ReactNode {
  const { study, coders, onPick } = props;
  return (
    <>
      <AppBar study={study} />
      <Page>
        <Columns>
          <Card title="Who is coding?" description="Everything you record is filed under the coder you pick.">
            <Row>
              {coders
                .toSorted((a, b) => a.name.localeCompare(b.name))
                .map((coder) => (
                  <Button key={coder.id} onPress={() => onPick(coder.id)}>
                    <UserRound aria-hidden /> {coder.name}
                    {coder.role === "lead" && " (lead)"}
                  </Button>
                ))}
            </Row>
          </Card>
          <Card title="New to this study?">
            <CoderForm
              study={study.id}
              author={null}
              label="Your name"
              action="Join as a coder"
              onAdded={(coder) => onPick(coder.id)}
            />
          </Card>
        </Columns>
      </Page>
    </>
  );
}
