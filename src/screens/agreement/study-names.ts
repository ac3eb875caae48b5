import { useMemo } from "react";
import { bodies, type RecordKind } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import { participantKind } from "../../study/records/participant";
import { classKind } from "../../study/records/school-class";
import { useRecords } from "../common/session";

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
