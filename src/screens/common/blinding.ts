import { useMemo } from "react";
import { bodies } from "../../study/record-kind";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { Blinding } from "../../study/video/blinding";
import { useRecords, useSession } from "./session";

/** Which trials of a video study the session's coder may be shown. */
export function useBlinding(): Blinding {
  const { coder } = useSession();
  const labels = useRecords(labelKind, coder.id);
  const looks = useRecords(lookKind, coder.id);
  return useMemo(() => new Blinding(coder.id, bodies(labels), bodies(looks)), [coder.id, labels, looks]);
}
