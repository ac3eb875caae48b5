import { dequal } from "dequal/lite";
import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { readBodies } from "../../store/reads";
import { type Codebook, codebookKind } from "../../study/records/codebook";
import { type CodebookDraft, codebookDraftKind } from "../../study/records/codebook-draft";
import { blankCue, draftOf, draftProblems, nextCodebook } from "../../study/video/codebook-edit";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { IconButton } from "../../ui/icon-button";
import { Card, Muted, Row, Stack } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useCommit, useSession } from "../common/session";
import { CueFields } from "./cue-fields";
import styles from "./codebook.module.css";

const MIN_LEVELS = 2;
const MAX_LEVELS = 9;

/** Every keystroke goes into a draft on this device, so leaving the page loses nothing. */
export function CodebookEditor({ stored, current }: { stored: CodebookDraft; current: Codebook }): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const [draft, setDraft] = useState(stored);
  const [keepError, setKeepError] = useState<Error | null>(null);
  const edit = (change: Partial<CodebookDraft>): void => {
    setDraft({ ...draft, ...change });
    commit([codebookDraftKind.put({ ...draft, ...change })]).then(() => setKeepError(null), setKeepError);
  };
  const save = useTask(() =>
    commit(async () => [
      codebookKind.put(nextCodebook(draft, await readBodies(study.id, codebookKind))),
      codebookDraftKind.remove(draft),
    ]),
  );
  const { cues, levels, basedOn } = draft;
  const isChanged = !dequal(draft, { ...draftOf(current), basedOn });
  const discard = useTask(async () => {
    if (!isChanged || confirm("Discard your changes to the codebook?"))
      await commit([codebookDraftKind.remove(draft)]);
  });
  const startFromPreset = (): void => {
    if (confirm("Replace everything in the editor with the 13 uncertainty cues?"))
      edit({ ...draftOf(UNCERTAINTY_CODEBOOK), basedOn });
  };
  const problems = draftProblems(draft);
  return (
    <>
      <Card
        title="Cues"
        description="Renaming a cue keeps its labels. If it comes to mean something else, remove it and add a new one."
        actions={
          <Button variant="quiet" onPress={startFromPreset}>
            Start from the preset
          </Button>
        }
      >
        {cues.map((cue, index) => (
          <CueFields
            key={index}
            cue={cue}
            onChange={(changed) => edit({ cues: cues.with(index, changed) })}
            onRemove={() => edit({ cues: cues.toSpliced(index, 1) })}
            onMoveUp={
              index > 0 ? () => edit({ cues: cues.toSpliced(index, 1).toSpliced(index - 1, 0, cue) }) : null
            }
          />
        ))}
        <Row>
          <Button onPress={() => edit({ cues: [...cues, blankCue(draft, "muted")] })}>
            <Plus aria-hidden /> Add a cue
          </Button>
        </Row>
      </Card>
      <Card title="Overall label" description="Its levels are ordered, lowest first, on the keys 1 to 9.">
        <TextField
          label="Name of the label"
          maxLength={60}
          value={draft.labelName}
          onChange={(labelName) => edit({ labelName })}
        />
        {levels.map((level, index) => {
          const change = (part: Partial<typeof level>): void =>
            edit({ levels: levels.with(index, { ...level, ...part }) });
          return (
            <div key={index} role="group" aria-label={`Level ${index + 1}`} className={styles.fields}>
              <TextField
                label={`Level ${index + 1}`}
                maxLength={60}
                className={styles.name}
                value={level.name}
                onChange={(name) => change({ name })}
              />
              <TextField
                label="Value"
                inputMode="decimal"
                className={styles.short}
                value={level.value}
                onChange={(value) => change({ value })}
              />
              <TextField
                label="Definition"
                className={styles.long}
                value={level.definition}
                onChange={(definition) => change({ definition })}
              />
              <IconButton
                icon={Trash2}
                label="Remove"
                onPress={
                  levels.length > MIN_LEVELS ? () => edit({ levels: levels.toSpliced(index, 1) }) : null
                }
              />
            </div>
          );
        })}
        <Row>
          <Button
            isDisabled={levels.length >= MAX_LEVELS}
            onPress={() => edit({ levels: [...levels, { id: null, name: "", definition: "", value: "" }] })}
          >
            <Plus aria-hidden /> Add a level
          </Button>
        </Row>
      </Card>
      <Stack gap={2} className={styles.bar}>
        {basedOn !== current.version && (
          <Notice tone="warning">
            Version {current.version} has arrived since you began. Saving replaces its changes with yours.
          </Notice>
        )}
        {problems.length > 0 && <Notice tone="warning">{problems.join(" ")}</Notice>}
        <ErrorNotice error={save.error ?? discard.error ?? keepError} />
        <Row justify="space-between">
          <Muted>
            {isChanged ? "A draft, kept on this device. Coders see it once you save." : "No changes yet."}
          </Muted>
          <Row gap={2}>
            <Button onPress={() => discard.start()}>{isChanged ? "Discard" : "Cancel"}</Button>
            <Button
              variant="primary"
              isDisabled={!isChanged || problems.length > 0}
              isPending={save.isRunning}
              onPress={() => save.start()}
            >
              Save as version {current.version + 1}
            </Button>
          </Row>
        </Row>
      </Stack>
    </>
  );
}
