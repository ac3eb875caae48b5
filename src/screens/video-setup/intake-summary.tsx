import { group } from "d3-array";
import type { ReactNode } from "react";
import { Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import type { IntakeReport } from "../common/video/clip-intake.worker";
import { NameList } from "./name-list";

export function IntakeSummary({ report }: { report: IntakeReport }): ReactNode {
  const { added, relinked, known, consent, duplicates, refused, linked, forThisVisit } = report;
  const sentences = [
    added > 0 ? `Added ${counted(added, "video")}.` : "No video was added.",
    relinked > 0 && `Found ${counted(relinked, "missing video")} again.`,
    known > 0 && `${counted(known, "video was", "videos were")} in the study already.`,
    consent > 0 && `Left out ${counted(consent, "Lookit consent recording")}.`,
  ];
  return (
    <Stack gap={2}>
      <Notice tone={added + relinked > 0 ? "success" : "info"}>{sentences.filter(Boolean).join(" ")}</Notice>
      {linked + forThisVisit > 0 && (
        <Notice tone="warning">
          The browser has no room to copy {counted(linked + forThisVisit, "video")} and still keep space for
          labels, so Cuebook reads them from where they are.{" "}
          {forThisVisit > 0 ? "Drop their folder here again after a reload." : "Do not move them."}
        </Notice>
      )}
      {duplicates.length > 0 && (
        <Notice tone="warning">
          The same recording under two names counts once:
          <NameList names={duplicates.map(({ path, sameAs }) => `${path} is the same as ${sameAs}`)} />
        </Notice>
      )}
      {[...group(refused, ({ cause }) => cause)].map(([cause, files]) => (
        <Notice key={cause} tone="error">
          <strong>{counted(files.length, "file was", "files were")} not added.</strong> {cause}
          <NameList names={files.map(({ path }) => path)} />
        </Notice>
      ))}
    </Stack>
  );
}
