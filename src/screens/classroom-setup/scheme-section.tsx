import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { choicesOf } from "../../study/classroom/lesson-summary";
import { draftOf } from "../../study/classroom/scheme-editing";
import { bodies } from "../../study/record-kind";
import { type Scheme, schemeKind } from "../../study/records/scheme";
import { schemeDraftKind } from "../../study/records/scheme-draft";
import { schemeVersions } from "../../study/versions";
import { Button } from "../../ui/button";
import { Select } from "../../ui/fields";
import { Card, Columns, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { useRecord, useRecords, useSession } from "../common/session";
import { SchemeEditor } from "./scheme-editor";

export function SchemeSection(): ReactNode {
  const { coder } = useSession();
  const saved = bodies(useRecords(schemeKind));
  const versions = schemeVersions(saved);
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
      {saved.filter(({ version }) => version === shown.version).length > 1 && (
        <Notice tone="warning">
          Two devices each saved a version {shown.version}, so it has the codes of both.{" "}
          {shown === latest && "A lead can edit it to choose."}
        </Notice>
      )}
      <Columns minWidth={420}>
        {shown.dimensions.map(({ id, name, codes }) => (
          <Stack key={id} gap={1}>
            <h3>{name}</h3>
            <Table
              label={name}
              rows={choicesOf({ id, name, codes })}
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
