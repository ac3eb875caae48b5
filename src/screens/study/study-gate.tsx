import { useSuspenseQueries } from "@tanstack/react-query";
import { Outlet, useParams } from "@tanstack/react-router";
import { type ReactNode, useMemo, useReducer } from "react";
import { recordQuery, recordsQuery } from "../../store/queries";
import { bodies } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import { studyKind } from "../../study/records/study";
import { DeadEnd } from "../common/dead-end";
import { forgetCoder, pickCoder, pickedCoder } from "../common/picked-coder";
import { SessionContext } from "../common/session";
import { Syncing } from "../common/sync/sync-status";
import { CoderPicker } from "./coder-picker";
import { SwitchCoderContext } from "./study-tabs";

/** Nothing of a study shows until the person has said which coder they are. */
export function StudyGate(): ReactNode {
  const { studyId } = useParams({ from: "/study/$studyId" });
  const [{ data: record }, { data: coders }] = useSuspenseQueries({
    queries: [recordQuery(studyId, studyKind), recordsQuery(studyId, coderKind)],
  });
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const study = record?.body;
  const coder = coders.find(({ body }) => body.id === pickedCoder(studyId))?.body;
  const session = useMemo(() => (study && coder ? { study, coder } : null), [study, coder]);

  if (!study) {
    return (
      <DeadEnd title="This study is not on this device">Import its bundle from the list of studies.</DeadEnd>
    );
  }
  if (!session) {
    const pick = (id: string): void => {
      pickCoder(studyId, id);
      redraw();
    };
    return <CoderPicker study={study} coders={bodies(coders)} onPick={pick} />;
  }
  const switchCoder = (): void => {
    forgetCoder();
    redraw();
  };
  return (
    <SessionContext key={`${studyId}/${session.coder.id}`} value={session}>
      <Syncing />
      <SwitchCoderContext value={switchCoder}>
        <Outlet />
      </SwitchCoderContext>
    </SessionContext>
  );
}
