import type { Rostered } from "../study/classroom/rostered-names";
import { type Identity, identityKind } from "../study/records/identity";
import { newParticipant, type Participant, participantKind } from "../study/records/participant";
import { classKind } from "../study/records/school-class";
import { type Seat, seatKind } from "../study/records/seat";
import { readKeyring } from "./keyring";
import { readBodies, readRevisions, readWithdrawn } from "./reads";

export interface KnownPeople {
  participants: Participant[];
  identities: Identity[];
}

/** Whom an imported file may mean. The withdrawn are among them, without consent, so that no file adds them afresh. */
export async function readPeople(study: string): Promise<KnownPeople> {
  const withdrawn = [...(await readWithdrawn(study))].map((id): Participant => ({
    ...newParticipant(id.toUpperCase()),
    id,
    consent: "none",
  }));
  return {
    participants: [...(await readBodies(study, participantKind)), ...withdrawn],
    identities: await readBodies(study, identityKind),
  };
}

export async function readRostered(study: string): Promise<Rostered> {
  return {
    ...(await readPeople(study)),
    keyring: await readKeyring(study),
    classes: await readBodies(study, classKind),
    everSeated: (await readRevisions(study, seatKind.entity())).flatMap(
      ({ body }) => (body as Seat | null) ?? [],
    ),
  };
}
