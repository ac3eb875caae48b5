import { useSuspenseQuery } from "@tanstack/react-query";
import { ClipboardPaste, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { rosterQuery } from "../../store/roster";
import { Button } from "../../ui/button";
import { Select } from "../../ui/fields";
import { EmptyState, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { useSession } from "../common/session";
import { ClassCard } from "./class-card";
import { ClassDialog } from "./class-dialog";
import { RosterDialog } from "./roster-dialog";
import styles from "./classroom-setup.module.css";

export function Classes(): ReactNode {
  const roster = useSuspenseQuery(rosterQuery(useSession().study.id)).data;
  const [picked, setPicked] = useState("");
  const [dialog, setDialog] = useState<"roster" | "class" | null>(null);
  const [outcome, setOutcome] = useState("");
  const shown = roster.classes.find(({ id }) => id === picked) ?? roster.classes[0];
  const close = (): void => setDialog(null);
  const show = (classId: string, message = ""): void => {
    setPicked(classId);
    setOutcome(message);
    close();
  };
  const actions = (
    <Row gap={2} justify="center">
      <Button onPress={() => setDialog("class")}>
        <Plus aria-hidden /> New class
      </Button>
      <Button variant="primary" onPress={() => setDialog("roster")}>
        <ClipboardPaste aria-hidden /> Add a roster
      </Button>
    </Row>
  );

  return (
    <>
      {shown ? (
        <>
          <Row justify="space-between" align="end">
            <Select
              label="Class"
              className={styles.classPicker}
              options={roster.classes.map(({ id, name }) => ({ value: id, label: name }))}
              value={shown.id}
              onChange={show}
            />
            {actions}
          </Row>
          {outcome && <Notice tone="success">{outcome}</Notice>}
          <ClassCard key={shown.id} roster={roster} schoolClass={shown} />
        </>
      ) : (
        <EmptyState title="No classes yet" action={actions}>
          Paste a class list, or open one from a CSV or Excel file. Names stay on this device: bundles and
          exports carry study codes.
        </EmptyState>
      )}
      {dialog === "roster" && (
        <RosterDialog roster={roster} className={shown?.name ?? "Class 1"} onSaved={show} onClose={close} />
      )}
      {dialog === "class" && <ClassDialog onSaved={show} onClose={close} />}
    </>
  );
}
