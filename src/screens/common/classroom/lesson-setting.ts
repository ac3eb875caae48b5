import { useSuspenseQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { recordsQuery } from "../../../store/queries";
import { rotationOf } from "../../../study/classroom/rotation";
import { bodies } from "../../../study/record-kind";
import type { Lesson } from "../../../study/records/lesson";
import { participantKind } from "../../../study/records/participant";
import { type Scheme, schemeKind } from "../../../study/records/scheme";
import { type Seat, seatKind } from "../../../study/records/seat";
import { schemeVersions } from "../../../study/versions";
import { useSession } from "../session";

/** The scheme that a lesson started with, and its class as it is now. */
export interface LessonSetting {
  scheme: Scheme;
  rotation: Seat[];
  /** "Seat 12", or the study code of a student who has left the class or was in an imported lesson. */
  seatName: (participant: string) => string;
}

export function useLessonSetting({ classId, schemeVersion, imported }: Lesson): LessonSetting {
  const hasSeats = !imported;
  const study = useSession().study.id;
  const [{ data: schemes }, { data: seats }, { data: participants }] = useSuspenseQueries({
    queries: [
      recordsQuery(study, schemeKind, schemeVersion),
      recordsQuery(study, seatKind, classId),
      recordsQuery(study, participantKind),
    ],
  });
  return useMemo(() => {
    const [scheme] = schemeVersions(bodies(schemes));
    if (!scheme) throw new Error(`Version ${schemeVersion} of the scheme is not on this device.`);
    const names = new Map([
      ...bodies(participants).map(({ id, code }) => [id, code] as const),
      ...bodies(hasSeats ? seats : []).map(
        ({ participant, label }) => [participant, `Seat ${label}`] as const,
      ),
    ]);
    return {
      scheme,
      rotation: rotationOf(bodies(seats), participants),
      seatName: (participant) => names.get(participant) ?? participant,
    };
  }, [schemes, schemeVersion, seats, participants, hasSeats]);
}
