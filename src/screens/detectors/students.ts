import { sort } from "d3-array";
import type { KnownPeople } from "../../store/people";
import { naturalOrder } from "../../study/natural-order";
import { bodies } from "../../study/record-kind";
import { identityKind } from "../../study/records/identity";
import { participantKind } from "../../study/records/participant";
import type { Option } from "../../ui/fields";
import { useRecords } from "../common/session";

/** The study's people, and those with consent as a list to choose from. */
export function useStudents(): KnownPeople & { options: Option<string>[] } {
  const participants = bodies(useRecords(participantKind));
  const identities = bodies(useRecords(identityKind));
  const names = new Map(identities.map(({ participant, name }) => [participant, name]));
  const options = participants
    .filter(({ consent }) => consent !== "none")
    .map(({ id, code }) => ({ value: id, label: names.get(id) ? `${names.get(id)} (${code})` : code }));
  return { participants, identities, options: sort(options, (a, b) => naturalOrder(a.label, b.label)) };
}
