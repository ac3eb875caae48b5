import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button";
import { Select } from "../../ui/fields";
import { Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { counted } from "../../ui/wording";
import { useSession } from "../common/session";
import type { Menus } from "./analysis";
import type { Choices, PageId } from "./choices";
import { ColumnsDialog } from "./columns-dialog";
import { ConditionsDialog } from "./conditions-dialog";
import styles from "./analyse.module.css";

interface ControlsProps {
  page: PageId;
  menus: Menus;
  choices: Choices;
  onChange: (change: Partial<Choices>) => void;
  children: ReactNode;
}

const VARIANTS = [
  { value: "L*", label: "L* (recommended)" },
  { value: "L", label: "D'Mello's L" },
] as const;
const GAPS = [
  { value: "", label: "No limit" },
  ...[1, 2, 5, 10, 15].map((minutes) => ({ value: String(minutes), label: counted(minutes, "minute") })),
];

export function Controls({ page, menus, choices, onChange, children }: ControlsProps): ReactNode {
  const { study, coder } = useSession();
  const [isEditing, setEditing] = useState(false);
  const isVideo = study.kind === "video";
  const columns = menus.groupings.map(({ id, name }) => ({ value: id, label: name }));
  const filtered = menus.groupings.find(({ id }) => id === choices.filter?.column);
  const condition = menus.roles.find(({ role }) => role === "condition")?.column;
  const close = (): void => setEditing(false);
  return (
    <>
      <Row justify="space-between" align="end">
        <Row align="end" className={styles.controls}>
          {menus.dimensions.length > 1 && page !== "quality" && (
            <Select
              label="Dimension"
              options={menus.dimensions}
              value={choices.dimension || menus.dimensions[0]!.value}
              onChange={(dimension) => onChange({ dimension })}
            />
          )}
          {page === "time" && menus.lessons.length > 0 && (
            <Select
              label="Lesson of the strip chart"
              options={menus.lessons}
              value={choices.lesson || menus.lessons[0]!.value}
              onChange={(lesson) => onChange({ lesson })}
            />
          )}
          {page === "transitions" && (
            <>
              <Select
                label="Measure"
                options={VARIANTS}
                value={choices.variant}
                onChange={(variant) => onChange({ variant })}
              />
              <Select
                label="Longest gap"
                options={GAPS}
                value={String(choices.longestGapMinutes ?? "")}
                onChange={(minutes) => onChange({ longestGapMinutes: Number(minutes) || null })}
              />
            </>
          )}
          {(page === "task" || page === "groups") && (
            <Select
              label="Group by"
              options={[...(condition ? [] : [{ value: "", label: "Nothing" }]), ...columns]}
              value={choices.groupBy || (condition?.value ?? "")}
              onChange={(groupBy) => onChange({ groupBy })}
            />
          )}
          <Select
            label="Filter by"
            options={[{ value: "", label: "Nothing" }, ...columns]}
            value={filtered?.id ?? ""}
            onChange={(column) => onChange({ filter: column ? { column, level: 0 } : null })}
          />
          {filtered && (
            <Select
              label="Keep"
              options={filtered.levels.map((label, level) => ({ value: String(level), label }))}
              value={String(choices.filter?.level)}
              onChange={(level) => onChange({ filter: { column: filtered.id, level: Number(level) } })}
            />
          )}
        </Row>
        <Row gap={2}>
          {(isVideo || coder.role === "lead") && (
            <Button onPress={() => setEditing(true)}>{isVideo ? "Columns" : "Conditions"}</Button>
          )}
          {children}
        </Row>
      </Row>
      <Loading>
        {isEditing &&
          (isVideo ? (
            <ColumnsDialog menus={menus} chosen={choices.columns} onClose={close} />
          ) : (
            <ConditionsDialog onClose={close} />
          ))}
      </Loading>
    </>
  );
}
