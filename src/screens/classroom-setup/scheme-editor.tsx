import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { readBodies } from "../../store/reads";
import { blankDimension, draftOf, nextScheme } from "../../study/classroom/scheme-editing";
import { SCHEME_PRESETS } from "../../study/classroom/scheme-presets";
import { type Scheme, schemeKind } from "../../study/records/scheme";
import { type DraftDimension, type SchemeDraft, schemeDraftKind } from "../../study/records/scheme-draft";
import { schemeVersions } from "../../study/versions";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { RadioGroup } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Muted, Row, Stack } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useCommit, useSession } from "../common/session";
import { DimensionEditor } from "./dimension-editor";

const PRESET_OPTIONS = SCHEME_PRESETS.map(({ name, scheme }) => ({
  value: name,
  label: name,
  hint: scheme.dimensions[0]?.codes.map((code) => code.name).join(", "),
}));

interface SchemeEditorProps {
  initial: SchemeDraft;
  hasEdits: boolean;
  latest: Scheme;
  onClose: () => void;
}

export function SchemeEditor({ initial, hasEdits, latest, onClose }: SchemeEditorProps): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const [draft, setDraft] = useState(initial);
  const [dialog, setDialog] = useState<"preset" | "discard" | null>(null);
  const [draftError, setDraftError] = useState<Error | null>(null);
  const close = (): void => setDialog(null);

  const setDimensions = (dimensions: DraftDimension[]): void => {
    const next = { ...draft, dimensions };
    setDraft(next);
    commit([schemeDraftKind.put(next)]).then(() => setDraftError(null), setDraftError);
  };
  const save = useTask(async () => {
    await commit(async () => {
      const next = nextScheme(schemeVersions(await readBodies(study.id, schemeKind)), draft.dimensions);
      return [schemeDraftKind.remove(draft), ...(next ? [schemeKind.put(next)] : [])];
    });
    onClose();
  });
  const discard = async (): Promise<void> => {
    await commit([schemeDraftKind.remove(draft)]);
    onClose();
  };

  return (
    <>
      <Row justify="space-between" align="start">
        <Stack gap={1}>
          <h2>Edit the scheme</h2>
          <Muted>
            Rename a code only if it still means the same: results count it as the same code. Every dimension
            also gets “?”. Your edits wait here until you save or discard them.
          </Muted>
        </Stack>
        <Button onPress={() => setDialog("preset")}>Start from a preset</Button>
      </Row>
      {draft.fromVersion < latest.version && !save.isRunning && (
        <Notice tone="warning">
          These edits began from version {draft.fromVersion}. Saving them leaves out what has changed since,
          up to version {latest.version}.
        </Notice>
      )}
      {draft.dimensions.map((dimension, index) => (
        <DimensionEditor
          key={dimension.key}
          dimensions={draft.dimensions}
          index={index}
          onChange={setDimensions}
        />
      ))}
      <ErrorNotice error={draftError ?? save.error} />
      <Row justify="space-between">
        <Button onPress={() => setDimensions([...draft.dimensions, blankDimension()])}>
          <Plus aria-hidden /> Add dimension
        </Button>
        <Row gap={2}>
          <Button onPress={hasEdits ? () => setDialog("discard") : onClose}>Cancel</Button>
          <Button variant="primary" isPending={save.isRunning} onPress={() => save.start()}>
            Save as version {latest.version + 1}
          </Button>
        </Row>
      </Row>
      {dialog === "preset" && <PresetDialog onPick={setDimensions} onClose={close} />}
      {dialog === "discard" && (
        <Dialog title="Discard your edits?" onClose={close}>
          <Form action="Discard" isDangerous onSubmit={discard} onCancel={close}>
            <p>The scheme stays at version {latest.version}.</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}

function PresetDialog(props: {
  onPick: (dimensions: DraftDimension[]) => void;
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState<string | null>(null);
  const preset = SCHEME_PRESETS.find((each) => each.name === name);
  const pick = (): void => {
    if (preset) props.onPick(draftOf(preset.scheme, "preset"));
    props.onClose();
  };
  return (
    <Dialog title="Start from a preset" onClose={props.onClose}>
      <Form action="Use preset" onSubmit={pick} onCancel={props.onClose} isDisabled={!preset}>
        <RadioGroup label="Affect codes" options={PRESET_OPTIONS} value={name} onChange={setName} />
        <Muted>It replaces everything in the editor. Each preset has the same four behaviour codes.</Muted>
      </Form>
    </Dialog>
  );
}
