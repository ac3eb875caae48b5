import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { guessPattern } from "../../study/video/name-pattern";
import { patternRows } from "../../study/video/pattern-rows";
import type { NamedClip } from "../../study/video/trial-rows";
import { TextField } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { NameList } from "./name-list";
import { PlacingForm } from "./placing-form";
import { SetupDialog } from "./setup-dialog";
import { useLastTrialNumber } from "./trial-numbers";

interface PatternProps {
  clips: NamedClip[];
  onClose: () => void;
}

export function PatternDialog(props: PatternProps): ReactNode {
  return (
    <SetupDialog title="Participants from file names" wide onClose={props.onClose}>
      <PatternForm {...props} />
    </SetupDialog>
  );
}

function PatternForm({ clips, onClose }: PatternProps): ReactNode {
  const [pattern, setPattern] = useState(() => guessPattern(clips.map((clip) => clip.fileName)));
  const shown = useDeferredValue(pattern);
  const lastNumber = useLastTrialNumber();
  const { rows, unfit, error } = useMemo(() => {
    try {
      return { ...patternRows(shown, clips, lastNumber), error: null };
    } catch (thrown) {
      return { rows: [], unfit: [], error: (thrown as Error).message };
    }
  }, [shown, clips, lastNumber]);
  return (
    <PlacingForm
      action="Assign"
      rows={rows}
      fileOf={(fingerprint) => clips.find((clip) => clip.fingerprint === fingerprint)?.fileName}
      isPending={shown !== pattern}
      onClose={onClose}
    >
      <TextField
        label="Name pattern"
        hint={
          "{participant} and {trial} take those parts of a name, {condition} or any other word keeps a detail, " +
          "* skips text, and / reaches into folders."
        }
        error={error}
        autoFocus
        maxLength={200}
        value={pattern}
        onChange={setPattern}
      />
      {unfit.length > 0 && (
        <Notice tone="warning">
          {counted(unfit.length, "name does", "names do")} not fit, and will keep waiting:
          <NameList names={unfit} />
        </Notice>
      )}
    </PlacingForm>
  );
}
