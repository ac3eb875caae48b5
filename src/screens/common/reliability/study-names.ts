import { useMemo } from "react";
import { type Item, schemeItems, trialItems } from "../../../study/agreement/items";
import { bodies, type RecordKind } from "../../../study/record-kind";
import { codebookKind } from "../../../study/records/codebook";
import { coderKind } from "../../../study/records/coder";
import { participantKind } from "../../../study/records/participant";
import { schemeKind } from "../../../study/records/scheme";
import { classKind } from "../../../study/records/school-class";
import { useRecords, useSession } from "../session";

export type Namer = (id: string) => string;

/** What to call the ids in a result. A participant goes by study code, never by name. */
export function useNames(): { coder: Namer; participant: Namer; schoolClass: Namer } {
  return {
    coder: useNamer(coderKind, "name", "Unknown coder"),
    participant: useNamer(participantKind, "code", "Unknown participant"),
    schoolClass: useNamer(classKind, "name", "Unknown class"),
  };
}

function useNamer<Field extends string, Body extends Record<Field | "id", string>>(
  kind: RecordKind<Body>,
  field: Field,
  unknown: string,
): Namer {
  const records = useRecords(kind);
  return useMemo(() => {
    const names = new Map<string, string>(bodies(records).map((body) => [body.id, body[field]]));
    return (id) => names.get(id) ?? unknown;
  }, [records, field, unknown]);
}

/** The cues and overall labels, or the dimensions, of every version of the study's codebook. */
export function useItems(): Map<string, Item> {
  const { study } = useSession();
  const codebooks = bodies(useRecords(codebookKind));
  const schemes = bodies(useRecords(schemeKind));
  return study.kind === "video" ? trialItems(codebooks) : schemeItems(schemes);
}
