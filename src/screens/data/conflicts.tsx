import { useSuspenseQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { settle } from "../../store/conflicts";
import { studyQuery } from "../../store/queries";
import type { Revision } from "../../study/revision";
import { Button } from "../../ui/button";
import { Card, Muted, Stack } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { type Column, Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted, dateAndTime } from "../../ui/wording";
import { useBlinding } from "../common/blinding";
import { LookGate } from "../common/look-gate";
import { useSession } from "../common/session";
import { type ConflictView, readConflictViews } from "./conflict-view";
import styles from "./data.module.css";

const SHOWN = 10;

/** Records that were changed in different ways on two devices. Draws nothing where there are none. */
export function Conflicts(): ReactNode {
  const { study } = useSession();
  const all = useSuspenseQuery(
    studyQuery(study.id, ["conflicts"], "all", () => readConflictViews(study.id)),
  ).data;
  return all.length > 0 && <ConflictList all={all} />;
}

function ConflictList({ all }: { all: ConflictView[] }): ReactNode {
  const { coder } = useSession();
  const blinding = useBlinding();
  const mine = all.filter(({ owner }) => coder.role === "lead" || owner === coder.id);
  return (
    <Card
      title={`${counted(all.length, "conflict")} to settle`}
      description={
        "These were changed in different ways on two devices. " +
        "Until settled they stay out of results. The version you do not keep stays in the history."
      }
    >
      {mine.slice(0, SHOWN).map((conflict) => (
        <Stack key={conflict.heads[0]?.entity} gap={2} className={styles.conflict}>
          <h3>
            {conflict.title}
            {conflict.trial?.name && blinding.isOpen(conflict.trial.id) && `, trial ${conflict.trial.name}`}
          </h3>
          <LookGate trials={conflict.trial && conflict.owner !== coder.id ? [conflict.trial] : []}>
            <Versions conflict={conflict} />
          </LookGate>
        </Stack>
      ))}
      {mine.length > SHOWN && <Muted>The next ones appear as you settle these.</Muted>}
      {mine.length < all.length && (
        <Muted>
          {counted(all.length - mine.length, "conflict is", "conflicts are")} for a lead to settle.
        </Muted>
      )}
    </Card>
  );
}

type Line = ConflictView["fields"][number] | "buttons";

function Versions({ conflict: { heads, title, authors, fields } }: { conflict: ConflictView }): ReactNode {
  const { study, coder } = useSession();
  const keep = useTask((_, head: Revision) => settle({ study: study.id, author: coder.id }, heads, head));
  const columns = heads.map((head, index): Column<Line> => ({
    header: `Version ${index + 1}, by ${authors[index]}\n${dateAndTime(head.at)}`,
    cell: (line) =>
      line === "buttons" ? (
        <Button onPress={() => keep.start(head)}>Keep version {index + 1}</Button>
      ) : (
        line.values[index] || <Muted>Nothing</Muted>
      ),
  }));
  return (
    <>
      {fields.length === 0 && <Muted>They differ in no code, time or text, so keep either.</Muted>}
      <Table<Line>
        label={title}
        rows={[...fields, "buttons"]}
        columns={[{ header: "What differs", cell: (line) => line !== "buttons" && line.name }, ...columns]}
      />
      <ErrorNotice error={keep.error} />
    </>
  );
}
