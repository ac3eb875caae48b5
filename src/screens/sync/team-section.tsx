import type { ReactNode } from "react";
import { formatAgainst, meetsCriterion } from "../../stats/criterion";
import type { Estimate } from "../../stats/estimate";
import { syncServerKind } from "../../study/records/sync-server";
import { LinkButton } from "../../ui/button";
import { Card, Columns, EmptyState } from "../../ui/layout";
import { Badge, ErrorNotice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { type Column, Table } from "../../ui/table";
import { dateAndTime } from "../../ui/wording";
import { useNames } from "../common/reliability/study-names";
import { useRecord, useSession } from "../common/session";
import { useLiveTeam } from "./live-team";
import type { CoderProgress } from "./team-progress";
import type { Team } from "./team.worker";
import styles from "./sync.module.css";

type Of<Kind> = Extract<CoderProgress, { kind: Kind }>;

const VIDEO_COLUMNS: Column<Of<"video">>[] = [
  { header: "Muted pass", cell: ({ muted, queued }) => share(muted, queued) },
  { header: "With sound", cell: ({ unmuted, queued }) => share(unmuted, queued) },
];
const CLASSROOM_COLUMNS: Column<Of<"classroom">>[] = [
  count("Data lessons", ({ lessons }) => lessons),
  count("Observations", ({ observations }) => observations),
  count("Qualification rounds", ({ rounds }) => rounds),
  count("Lessons still open", ({ open }) => open),
];
const N_COLUMN = count<{ n: number }>("n", ({ n }) => n);

export function TeamSection(): ReactNode {
  const { study } = useSession();
  const names = useNames();
  const isSynced = useRecord(syncServerKind) !== null;
  const { team, error } = useLiveTeam();
  if (!team) return error ? <ErrorNotice error={error} /> : <Progress label="Counting" share={null} />;

  const table = <Row extends CoderProgress>(rows: Row[], columns: Column<Row>[]): ReactNode => (
    <Table
      label="Progress of each coder"
      stacks
      rows={rows}
      rowKey={({ coder }) => coder}
      columns={[
        { header: "Coder", cell: ({ coder }) => names.coder(coder) },
        ...columns,
        {
          header: "Last coded, by their clock",
          cell: ({ lastAtMs }) => (lastAtMs === null ? "Not yet" : dateAndTime(lastAtMs)),
        },
      ]}
    />
  );
  return (
    <>
      <Card
        title="Progress"
        description={
          isSynced
            ? "Updates as work arrives. A device that is offline shows here once it has synced."
            : "From the bundles merged so far. With sync, this page updates as your team codes."
        }
        actions={
          !isSynced && (
            <LinkButton to="." search={{ section: "sync" }}>
              Set up sync
            </LinkButton>
          )
        }
      >
        {study.kind === "video"
          ? table(
              team.coders.filter((each) => each.kind === "video"),
              VIDEO_COLUMNS,
            )
          : table(
              team.coders.filter((each) => each.kind === "classroom"),
              CLASSROOM_COLUMNS,
            )}
      </Card>
      <Agreement team={team} />
    </>
  );
}

function Agreement({ team: { codes, pairs, criterion } }: { team: Team }): ReactNode {
  const { study } = useSession();
  const params = { studyId: study.id };
  if (codes.length === 0) {
    const isVideo = study.kind === "video";
    return (
      <EmptyState
        title="No agreement to show yet"
        action={
          <LinkButton to={isVideo ? "/study/$studyId/setup" : "/study/$studyId/code"} params={params}>
            {isVideo ? "Assign coders" : "Observe a paired lesson"}
          </LinkButton>
        }
      >
        It appears once two coders have coded the same {isVideo ? "trials" : "students at the same time"}.
      </EmptyState>
    );
  }
  const judged = (kappa: Estimate): ReactNode => {
    if (kappa.kind === "undefined") return <small className={styles.aside}>{kappa.reason}</small>;
    const meets = meetsCriterion(kappa.value, criterion);
    return (
      <>
        {formatAgainst(kappa, criterion)}{" "}
        <Badge tone={meets ? "success" : "warning"}>{meets ? "Meets" : "Below"}</Badge>
      </>
    );
  };
  return (
    <Columns minWidth={440}>
      <Card
        title="Agreement between coders"
        description={`Cohen's kappa for each pair, against ${criterion}.`}
      >
        <Table
          label="Agreement of each pair of coders"
          rows={pairs}
          columns={[
            { header: "Coders", cell: ({ names }) => names.join(" and ") },
            N_COLUMN,
            { header: "Codes that meet it", cell: (pair) => `${pair.met} of ${pair.judged}` },
            {
              header: "Lowest kappa",
              cell: ({ lowest }) =>
                lowest && (
                  <>
                    {formatAgainst(lowest.kappa, criterion)}{" "}
                    <small className={styles.aside}>{lowest.code}</small>
                  </>
                ),
            },
          ]}
        />
      </Card>
      <Card
        title="Agreement by code"
        description="Kappa over all coders."
        actions={
          <LinkButton to="/study/$studyId/agreement" params={params}>
            Full report
          </LinkButton>
        }
      >
        <Table
          label="Agreement on each code"
          rows={codes}
          columns={[
            { header: "Code", cell: ({ name }) => name },
            N_COLUMN,
            { header: "Kappa", cell: ({ kappa }) => judged(kappa) },
          ]}
        />
      </Card>
    </Columns>
  );
}

function count<Row>(header: string, value: (row: Row) => number): Column<Row> {
  return { header, alignEnd: true, cell: (row) => value(row).toLocaleString("en") };
}

function share(done: number, total: number): ReactNode {
  if (total === 0) return <span className={styles.aside}>No trials assigned</span>;
  return (
    <span className={styles.share}>
      <progress aria-hidden value={done} max={total} />
      {done.toLocaleString("en")} of {total.toLocaleString("en")}
    </span>
  );
}
