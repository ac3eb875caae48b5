import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { bodies } from "../../study/record-kind";
import { type Scheme, schemeKind, UNSURE } from "../../study/records/scheme";
import { schemeDraftKind } from "../../study/records/scheme-draft";
import { draftOf } from "../../study/scheme-editing";
import { Button } from "../../ui/button";
import { Select } from "../../ui/fields";
import { Card, Columns, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { useRecord, useRecords, useSession } from "../common/session";
import { SchemeEditor } from "./scheme-editor";

const UNSURE_CODE = {
  short: UNSURE,
  name: "Unsure",
  definition: "No code fits, or the student could not be judged.",
};

export function SchemeSection(): ReactNode {
  const { coder } = useSession();
  const records = useRecords(schemeKind);
  const versions = bodies(records);
  const draft = useRecord(schemeDraftKind, coder.id)?.body;
  const [isEditing, setEditing] = useState(Boolean(draft));
  const [picked, setPicked] = useState("");
  const latest = versions.at(-1) as Scheme;
  const shown = versions.find(({ version }) => String(version) === picked) ?? latest;
  const isLead = coder.role === "lead";

  if (isLead && isEditing) {
    const fresh = { coder: coder.id, fromVersion: latest.version, dimensions: draftOf(latest, "study") };
    const close = (): void => {
      setPicked("");
      setEditing(false);
    };
    return (
      <SchemeEditor initial={draft ?? fresh} hasEdits={Boolean(draft)} latest={latest} onClose={close} />
    );
  }
  return (
    <Card
      title="Coding scheme"
      description={`New lessons use version ${latest.version}. ${
        isLead ? "Each lesson keeps the version that it was coded with." : "Only a lead can edit it."
      }`}
      actions={
        <>
          {versions.length > 1 && (
            <Select
              label="Version shown"
              hideLabel
              options={versions.map(({ version }) => ({
                value: String(version),
                label: `Version ${version}`,
              }))}
              value={String(shown.version)}
              onChange={setPicked}
            />
          )}
          {isLead && (
            <Button onPress={() => setEditing(true)}>
              <Pencil aria-hidden /> Edit scheme
            </Button>
          )}
        </>
      }
    >
      {records.some(({ conflict }) => conflict) && (
        <Notice tone="warning">
          Two devices saved different schemes under one version. Settle that on the Data tab.
        </Notice>
      )}
      <Columns minWidth={420}>
        {shown.dimensions.map(({ id, name, codes }) => (
          <Stack key={id} gap={1}>
            <h3>{name}</h3>
            <Table
              label={name}
              rows={[...codes, UNSURE_CODE]}
              columns={[
                { header: "Button", cell: (code) => <strong>{code.short}</strong> },
                { header: "Code", cell: (code) => code.name },
                { header: "Definition", cell: (code) => code.definition },
              ]}
            />
          </Stack>
        ))}
      </Columns>
    </Card>
  );
}
