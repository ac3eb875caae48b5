import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../store/queries";
import { readBodies } from "../../store/reads";
import { clipKind } from "../../study/records/clip";
import { clipPlaceKind } from "../../study/records/clip-place";
import { unsavedRecordingKind } from "../../study/records/recording";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/form";
import { Card, Muted } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { useCommit, useSession } from "../common/session";
import { changingCopies } from "../common/video/clip-intake";
import { RelinkClip } from "../common/video/relink-clip";
import { inSetupWorker } from "./setup-tasks";

/** Names no file, so every coder may see it. */
export function StorageCard(): ReactNode {
  const { study } = useSession();
  const read = () => inSetupWorker((api) => api.storage(study.id));
  const { total, copied, copiedBytes, missing, roomBytes } = useSuspenseQuery(
    studyQuery(study.id, ["clip-storage"], [clipKind, clipPlaceKind], read),
  ).data;
  const [wasMissing] = useState(missing > 0);
  const [isDeleting, setDeleting] = useState(false);
  const inPlace = total - copied - missing;
  return (
    <Card
      title="Videos on this device"
      description={
        `${counted(copied, "video")} copied into the browser (${size(copiedBytes)})` +
        `${inPlace > 0 ? `, and ${inPlace.toLocaleString("en")} read from where they are` : ""}. ` +
        `The browser offers room for ${size(roomBytes)} more. Keep the originals: a bundle holds no video.`
      }
      actions={copied > 0 && <Button onPress={() => setDeleting(true)}>Delete the copies</Button>}
    >
      {total === 0 && <Muted>The study has no videos yet. A lead adds them.</Muted>}
      {missing > 0 && (
        <Notice tone="warning">{counted(missing, "video is", "videos are")} not on this device.</Notice>
      )}
      {(missing > 0 || wasMissing) && <RelinkClip />}
      {isDeleting && <DeleteCopiesDialog onClose={() => setDeleting(false)} />}
    </Card>
  );
}

function DeleteCopiesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const remove = async (): Promise<void> => {
    await changingCopies(study.id, () =>
      commit(async () => {
        const originals = new Set((await readBodies(study.id, unsavedRecordingKind)).map(({ clip }) => clip));
        return (await readBodies(study.id, clipPlaceKind))
          .filter(({ place, fingerprint }) => place.kind === "copy" && !originals.has(fingerprint))
          .map((copy) => clipPlaceKind.remove(copy));
      }),
    );
    onClose();
  };
  return (
    <Dialog title="Delete this device's copies?" onClose={onClose}>
      <Form action="Delete the copies" isDangerous onSubmit={remove} onCancel={onClose}>
        <p>
          Trials and labels stay. To watch the videos here again you will need the original files, so make
          sure that you have them. A recording made here stays until it has been saved or backed up.
        </p>
      </Form>
    </Dialog>
  );
}

function size(bytes: number): string {
  const [unit, value] = bytes < 1e9 ? ["megabyte", bytes / 1e6] : ["gigabyte", bytes / 1e9];
  return value.toLocaleString("en", { style: "unit", unit, maximumFractionDigits: 1 });
}
