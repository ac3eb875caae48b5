import { rollup } from "d3-array";
import { type ReactNode, useState } from "react";
import type { LookitJoin } from "../../formats/lookit";
import { Button } from "../../ui/button";
import { DropZone } from "../../ui/drop-zone";
import type { PickedFile } from "../../ui/dropped-files";
import { Muted } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useSession } from "../common/session";
import { PlacingForm } from "./placing-form";
import { SetupDialog } from "./setup-dialog";
import { inSetupWorker } from "./setup-tasks";

export function LookitButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button onPress={() => setOpen(true)}>From Lookit</Button>
      {isOpen && (
        <SetupDialog title="Participants from Lookit" wide onClose={close}>
          <LookitForm onClose={close} />
        </SetupDialog>
      )}
    </>
  );
}

function LookitForm({ onClose }: { onClose: () => void }): ReactNode {
  const { study } = useSession();
  const read = useTask(({ signal }, files: PickedFile[]) =>
    inSetupWorker(
      (api) =>
        api.previewLookit(
          study.id,
          files.map(({ file }) => file),
        ),
      signal,
    ),
  );
  const join = read.result;
  if (!join) {
    return (
      <>
        <DropZone
          label="Drop the study's responses here"
          hint={
            "From Lookit (Children Helping Science): all responses as JSON, " +
            "which also says which videos never arrived, or the response overview CSV."
          }
          takes="files"
          onFiles={read.start}
        />
        <TaskStatus task={read} label="Reading the responses" />
      </>
    );
  }
  return (
    <PlacingForm
      action="Import"
      rows={join.rows}
      removed={join.leftOut}
      responses={join.responses}
      areCodes
      onClose={onClose}
    >
      <Muted>
        Kept: the hashed child id, age, gender, conditions and video privacy. Names, birthdates and global ids
        are not.
      </Muted>
      {warnings(join).map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </PlacingForm>
  );
}

function warnings({ rows, missing, leftOut, unmatched }: LookitJoin): string[] {
  const reasons = rollup(
    leftOut,
    (alike) => alike.length,
    ([, reason]) => reason,
  );
  return [
    rows.length === 0 &&
      "No usable response has a video here. Add the videos first, with their Lookit names.",
    missing > 0 && `${counted(missing, "video")} that the responses list will show as missing.`,
    unmatched > 0 &&
      `${counted(unmatched, "video has", "videos have")} no response in this file, and will keep waiting.`,
    ...[...reasons].map(
      ([reason, count]) => `${reason}: ${counted(count, "video")} will be taken out of the study.`,
    ),
  ].filter((warning) => warning !== false);
}
