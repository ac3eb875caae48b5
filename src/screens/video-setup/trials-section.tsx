import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { naturalKey } from "../../study/ids";
import { labelKind } from "../../study/records/label";
import { CELL_STATUSES, type CellStatus, hasStatus } from "../../study/video/trial-grid";
import { LinkButton } from "../../ui/button";
import { Select, TextField } from "../../ui/fields";
import { Card, EmptyState, Muted, Row } from "../../ui/layout";
import { Table } from "../../ui/table";
import { counted } from "../../ui/wording";
import { QUEUE_KINDS } from "../common/video/queue";
import { CellDialog } from "./cell-dialog";
import { ConsentCard } from "./consent-card";
import { ParticipantDialog } from "./participant-dialog";
import { useWorkerRead } from "./setup-tasks";
import { STATUS_NAMES, StatusMark } from "./status-mark";
import { TableButton } from "./table-dialog";
import { TrialGridView } from "./trial-grid-view";
import styles from "./trial-grid.module.css";

export function TrialsSection(): ReactNode {
  const grid = useWorkerRead("trial-grid", [...QUEUE_KINDS, labelKind], (api, study) => api.grid(study));
  const [search, setSearch] = useState("");
  const [only, setOnly] = useState<CellStatus | "all">("all");
  // By name, not by position: an edit in the dialog may add or remove columns.
  const [opened, setOpened] = useState<{ participant: string; trial: string | null } | null>(null);
  const wanted = naturalKey(useDeferredValue(search));
  const rows = useMemo(
    () => grid.rows.filter((row) => row.id.includes(wanted) && (only === "all" || hasStatus(row, only))),
    [grid, wanted, only],
  );
  if (grid.rows.length === 0) {
    return (
      <EmptyState
        title="No trials yet"
        action={
          <>
            <LinkButton variant="primary" to="." search={{ section: "videos" }}>
              Add videos
            </LinkButton>
            <TableButton />
          </>
        }
      >
        Add videos and say whose they are, or start from your table of participants and trials.
      </EmptyState>
    );
  }
  const row = grid.rows.find(({ id }) => id === opened?.participant);
  const close = (): void => setOpened(null);
  return (
    <>
      <Card
        title="Trials"
        description={
          `${counted(grid.rows.length, "participant")}. ` +
          `Open a trial to watch, exclude or move it, or a participant to see their details.`
        }
        actions={<TableButton />}
      >
        <ul className={styles.legend} aria-label="Totals">
          {CELL_STATUSES.map((status) => (
            <li key={status}>
              <StatusMark status={status} /> {STATUS_NAMES[status]}{" "}
              <strong>{grid.counts[status].toLocaleString("en")}</strong>
            </li>
          ))}
        </ul>
        <Row>
          <TextField label="Find a participant" type="search" value={search} onChange={setSearch} />
          <Select
            label="Show participants with"
            options={[
              { value: "all", label: "Any trial" },
              ...CELL_STATUSES.map((value) => ({
                value,
                label: `A trial that is ${STATUS_NAMES[value].toLowerCase()}`,
              })),
            ]}
            value={only}
            onChange={setOnly}
          />
        </Row>
        {rows.length === 0 ? (
          <Muted>No participant matches. Clear the search or show any trial.</Muted>
        ) : (
          <TrialGridView
            grid={grid}
            rows={rows}
            onOpen={(participant, trial) => setOpened({ participant, trial })}
          />
        )}
      </Card>
      {grid.exclusions.length > 0 && (
        <Card
          title="Exclusions"
          description="Excluded trials leave every queue and every result. Their labels are kept."
        >
          <Table
            label="Exclusions"
            rows={grid.exclusions.slice(0, 200)}
            columns={[
              { header: "Reason", cell: ({ reason }) => reason },
              { header: "Trials", cell: ({ trials }) => trials.toLocaleString("en"), alignEnd: true },
            ]}
          />
        </Card>
      )}
      {rows.length > 0 && <ConsentCard rows={rows} />}
      {row && opened?.trial === null && <ParticipantDialog grid={grid} row={row} onClose={close} />}
      {row && opened?.trial && <CellDialog grid={grid} row={row} name={opened.trial} onClose={close} />}
    </>
  );
}
