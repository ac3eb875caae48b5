import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { clsx } from "clsx";
import { proxy } from "comlink";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../store/queries";
import { Button, LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { EmptyState, Muted, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { ErrorNotice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { UnitList } from "../common/reliability/unit-list";
import { useSession } from "../common/session";
import type { PageRequest } from "./analyse.worker";
import type { Analyst } from "./analyst";
import type { Choices, PageId } from "./choices";
import { Controls } from "./controls";
import { FigureCard } from "./figure-card";
import { ReportButton } from "./report-button";
import styles from "./analyse.module.css";

interface AnalysisPageProps {
  analyst: Analyst;
  page: PageId;
  choices: Choices;
  onChange: (change: Partial<Choices>) => void;
}

interface Opened {
  title: string;
  request: PageRequest;
  behind: number;
}

export function AnalysisPage({ analyst, page, choices, onChange }: AnalysisPageProps): ReactNode {
  const session = useSession();
  const { study, coder } = session;
  const client = useQueryClient();
  const [share, setShare] = useState<number | null>(null);
  const [opened, setOpened] = useState<Opened | null>(null);
  const { data, error, isFetching, refetch } = useQuery({
    ...studyQuery(study.id, ["analysis", coder, page, choices], "all", async ({ signal }) => {
      // The store drops this query with any change to the study, so its value tells the worker when to read again.
      const stamps = studyQuery(study.id, ["analysis stamp"], "all", async () => crypto.randomUUID());
      const stamp = await client.fetchQuery({ ...stamps, gcTime: Infinity });
      signal.throwIfAborted();
      setShare(null);
      return analyst.run((api) => api.page({ session, stamp, page, choices }, proxy(setShare)));
    }),
    placeholderData: keepPreviousData,
  });

  const status = isFetching ? (
    <Row>
      <Progress label="Analysing" share={share} />
      <Button onPress={analyst.stop}>Cancel</Button>
    </Row>
  ) : (
    error && (
      <Row>
        <ErrorNotice error={error} />
        <Button onPress={() => void refetch()}>Start again</Button>
      </Row>
    )
  );
  if (!data || error) return status;
  if (data.isEmpty) {
    const action = (
      <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }} variant="primary">
        Start coding
      </LinkButton>
    );
    return (
      <EmptyState title="No final labels yet" action={action}>
        {study.kind === "classroom"
          ? "Figures appear here once a data lesson has been coded or imported."
          : "Figures appear here once trials have been finished. Unless you are a lead, only your own count."}
      </EmptyState>
    );
  }
  const { request, menus, basis, figures } = data;
  const read = menus.roles.flatMap(({ role, column }) => (column ? `${role} from “${column.label}”` : []));
  const smallPrint = [
    ...basis,
    ...(read.length > 0 ? [`Reading ${read.join(", ")}. “Columns” shows how.`] : []),
  ];
  return (
    <>
      <Controls page={page} menus={menus} choices={choices} onChange={onChange}>
        <ReportButton analyst={analyst} request={{ ...request, choices }} />
      </Controls>
      <div className={styles.basis}>{status || <p className={styles.notes}>{smallPrint.join(" ")}</p>}</div>
      <div className={clsx(styles.figures, isFetching && styles.stale)} aria-busy={isFetching}>
        {figures.map((figure, index) => (
          <FigureCard
            key={index}
            figure={figure}
            readLeaving={(signal) => analyst.run((api) => api.leavingFigure(request, index), signal)}
            onOpen={(title, behind) => setOpened({ title, behind, request })}
          />
        ))}
      </div>
      {menus.aliases.length > 0 && (
        <details>
          <summary>Downloads and the report name no class or observer</summary>
          <Muted>{menus.aliases.join(". ")}.</Muted>
        </details>
      )}
      {opened && (
        <Dialog title={opened.title} onClose={() => setOpened(null)} wide>
          <Loading>
            <Behind analyst={analyst} {...opened} />
          </Loading>
        </Dialog>
      )}
    </>
  );
}

function Behind({ analyst, request, behind }: Opened & { analyst: Analyst }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["behind", request, behind],
    queryFn: () => analyst.run((api) => api.unitsBehind(request, behind)),
  });
  if (!data) return error ? <ErrorNotice error={error} /> : <Progress label="Finding them" share={null} />;
  return <UnitList found={data} isVideo={request.session.study.kind === "video"} />;
}
