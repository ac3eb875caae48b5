import type { ReactNode } from "react";
import { bodies } from "../../study/record-kind";
import { type Codebook, codebookKind } from "../../study/records/codebook";
import { codebookDraftKind } from "../../study/records/codebook-draft";
import { PASSES } from "../../study/video/blinding";
import { codebookVersion, draftOf } from "../../study/video/codebook-edit";
import { cuesOf } from "../../study/video/two-pass";
import { Button } from "../../ui/button";
import { Card, Muted, Stack } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useCommit, useRecord, useRecords, useSession } from "../common/session";
import { CueExamples } from "../common/video/cue-examples";
import { CodebookEditor } from "./codebook-editor";
import { PASS_TITLES } from "./cue-fields";
import styles from "./codebook.module.css";

export function CodebookSection(): ReactNode {
  const isLead = useSession().coder.role === "lead";
  const commit = useCommit();
  const codebooks = bodies(useRecords(codebookKind));
  const draft = useRecord(codebookDraftKind)?.body;
  const edit = useTask((_, from: Codebook) => commit([codebookDraftKind.put(draftOf(from))]));
  if (codebooks.length === 0) return <Muted>This study has no codebook. Import its bundle again.</Muted>;
  const codebook = codebookVersion(codebooks);
  if (isLead && draft) return <CodebookEditor stored={draft} current={codebook} />;
  return (
    <Card
      title="Codebook"
      description={`Version ${codebook.version}. Each label cites the version that it was given under.`}
      actions={isLead && <Button onPress={() => edit.start(codebook)}>Edit the codebook</Button>}
    >
      <ErrorNotice error={edit.error} />
      {PASSES.map((pass) => (
        <Entries key={pass} title={PASS_TITLES[pass]}>
          {cuesOf(codebook, pass).map((cue) => (
            <Entry key={cue.id} shortcut={cue.key} name={cue.name}>
              {cue.definition} <CueExamples cue={cue} />
            </Entry>
          ))}
        </Entries>
      ))}
      <Entries title={codebook.label.name}>
        {codebook.label.levels.map(({ id, name, value, definition }, index) => (
          <Entry key={id} shortcut={String(index + 1)} name={`${name} (${value})`}>
            {definition}
          </Entry>
        ))}
      </Entries>
    </Card>
  );
}

function Entries({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  return (
    <Stack gap={2}>
      <h3>{title}</h3>
      {children.length > 0 ? <dl className={styles.entries}>{children}</dl> : <Muted>No cues.</Muted>}
    </Stack>
  );
}

function Entry(props: { shortcut: string; name: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>
        <kbd>{props.shortcut.toUpperCase()}</kbd> {props.name}
      </dt>
      <dd>{props.children}</dd>
    </div>
  );
}
