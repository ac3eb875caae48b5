import type { ReactNode } from "react";
import { Muted } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { counted } from "../../ui/wording";
import type { RosterPreview } from "./roster.worker";
import styles from "./classroom-setup.module.css";

const NAMES_SHOWN = 5;

export function PlannedStudents({ preview }: { preview: RosterPreview }): ReactNode {
  const { rows, withdrawn } = preview;
  return (
    <>
      {withdrawn.length > 0 && (
        <Notice tone="warning">
          Left out, because they were withdrawn from the study: {withdrawn.join("; ")}. To add another student
          of the same name, add an initial.
        </Notice>
      )}
      {rows.length > 0 ? (
        <Changes preview={preview} />
      ) : (
        <Notice tone="success">This list changes nothing on the roster.</Notice>
      )}
    </>
  );
}

function Changes({ preview }: { preview: RosterPreview }): ReactNode {
  const { added, updated, withoutConsent, rows, unlisted } = preview;
  return (
    <>
      <h3>
        {counted(added, "new student")}
        {updated > 0 && `, ${updated} updated`}
        {withoutConsent > 0 && `, ${withoutConsent} without consent`}
      </h3>
      {unlisted.length > 0 && (
        <Notice tone="warning">
          {counted(unlisted.length, "student")} not in this list will stay:{" "}
          {unlisted.slice(0, NAMES_SHOWN).join("; ")}
          {unlisted.length > NAMES_SHOWN && " and others"}. If this is another class, change the class name.
          If a new student is one of them spelt another way, edit that student first.
        </Notice>
      )}
      <div className={styles.planned}>
        <Table
          label="Changes to the roster"
          rows={rows}
          columns={[
            { header: "Class", cell: ({ schoolClass }) => schoolClass.name },
            { header: "Seat", cell: ({ after }) => after.seat.label },
            { header: "Name", cell: ({ after }) => after.name },
            { header: "Login", cell: ({ after }) => after.login },
            { header: "Study code", cell: ({ after }) => after.participant.code },
            {
              header: "Consent",
              cell: ({ after }) => (after.participant.consent === "none" ? <strong>No</strong> : "Yes"),
            },
            { header: "Change", cell: ({ before, changes }) => (before ? changes.join("; ") : "new") },
          ]}
        />
      </div>
      {added + updated > rows.length && <Muted>The first {rows.length} are shown.</Muted>}
    </>
  );
}
