import { useSearch } from "@tanstack/react-router";
import { ArrowLeftRight, Settings } from "lucide-react";
import { type ReactNode, useState } from "react";
import { bodies } from "../../study/record-kind";
import {
  type AgreementSettings,
  agreementSettingsKind,
  DEFAULT_AGREEMENT_SETTINGS,
} from "../../study/records/agreement-settings";
import { lessonKind } from "../../study/records/lesson";
import { observationKind } from "../../study/records/observation";
import { participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import { Button, LinkButton } from "../../ui/button";
import { Card, EmptyState, Muted, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { LongTable } from "../../ui/long-table";
import { Badge } from "../../ui/notice";
import { useNames } from "../common/reliability/study-names";
import { useRecord, useRecords, useSession } from "../common/session";
import { ReportTask } from "./report-task";
import { RoundExchange } from "./round-exchange";
import { RoundRecord } from "./round-record";
import type { PairResult, RoundResult } from "./round-result";
import { RoundSettings } from "./round-settings";
import { kappaText, roundDate, roundTitle, VERDICTS } from "./round-wording";
import styles from "./rounds.module.css";

const KINDS = [lessonKind, observationKind, participantKind, schemeKind, agreementSettingsKind];

/** One pair of observers in a round, or a round that has no result yet. */
interface Entry {
  key: string;
  round: RoundResult;
  pair: PairResult | null;
}

export function Rounds(): ReactNode {
  const { study, coder } = useSession();
  return (
    <ReportTask
      label="Pairing the rounds"
      kinds={KINDS}
      compute={(worker) => worker.rounds(study.id, coder.id)}
    >
      {(rounds) => <RoundList rounds={rounds} />}
    </ReportTask>
  );
}

function RoundList({ rounds }: { rounds: readonly RoundResult[] }): ReactNode {
  const { coder } = useSession();
  const settings = useRecord(agreementSettingsKind)?.body ?? DEFAULT_AGREEMENT_SETTINGS;
  const lessons = bodies(useRecords(lessonKind));
  const search = useSearch({ strict: false });
  const [dialog, setDialog] = useState<"exchange" | "settings" | null>(null);
  const [chosenKey, setChosenKey] = useState<string>();
  const entries = rounds.flatMap((round): Entry[] => {
    const pairs = round.pairs.map((pair) => ({ key: `${round.key}/${pair.coders.join()}`, round, pair }));
    return pairs.length > 0 ? pairs : [{ key: round.key, round, pair: null }];
  });
  const entryOf = (round: RoundResult | undefined): Entry | undefined => {
    const ofRound = entries.filter((entry) => entry.round === round);
    return ofRound.find(({ pair }) => pair?.coders.includes(coder.id)) ?? ofRound[0];
  };
  const linked = rounds.find((round) => round.lessons.some(({ id }) => id === search.lesson));
  const shown = entries.find(({ key }) => key === chosenKey) ?? entryOf(linked ?? rounds.at(-1));

  return (
    <>
      <Row justify="space-between" className={styles.screenOnly}>
        <Muted>
          Two observers code the same students at the same time, each on their own tablet, then compare.
        </Muted>
        <Row gap={2}>
          {coder.role === "lead" && (
            <Button onPress={() => setDialog("settings")}>
              <Settings aria-hidden /> Settings
            </Button>
          )}
          <Button variant="primary" onPress={() => setDialog("exchange")}>
            <ArrowLeftRight aria-hidden /> Exchange a round
          </Button>
        </Row>
      </Row>
      {shown?.pair ? (
        <RoundRecord
          key={shown.key}
          round={shown.round}
          pair={shown.pair}
          earlier={before(shown, entries)}
          settings={settings}
        />
      ) : (
        <NoResult round={shown?.round} onExchange={() => setDialog("exchange")} />
      )}
      {entries.length > 0 && (
        <AllRounds entries={entries} shown={shown} settings={settings} onOpen={setChosenKey} />
      )}
      <Loading>
        {dialog === "settings" && <RoundSettings settings={settings} onClose={() => setDialog(null)} />}
        {dialog === "exchange" && (
          <RoundExchange
            lessons={lessons}
            rounds={rounds}
            current={shown?.round}
            onClose={(round) => {
              setChosenKey(entryOf(round)?.key);
              setDialog(null);
            }}
          />
        )}
      </Loading>
    </>
  );
}

function before(shown: Entry, entries: readonly Entry[]): PairResult[] {
  return entries
    .slice(0, entries.indexOf(shown))
    .flatMap(({ pair }) => (pair && pair.coders.join() === shown.pair?.coders.join() ? [pair] : []));
}

function NoResult({
  round,
  onExchange,
}: {
  round: RoundResult | undefined;
  onExchange: () => void;
}): ReactNode {
  const { study } = useSession();
  const names = useNames();
  const toLessons = (words: string): ReactNode => (
    <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
      {words}
    </LinkButton>
  );
  if (!round) {
    return (
      <EmptyState title="No rounds yet" action={toLessons("Start a lesson")}>
        On both tablets, start a lesson with the purpose Qualification and the same round number. When both
        have ended, exchange them here and the result appears. It needs no network.
      </EmptyState>
    );
  }
  if (round.isHidden) {
    return (
      <EmptyState
        title={`${roundTitle(round)}: end your lesson first`}
        action={toLessons("Go to your lesson")}
      >
        Your partner's codes stay hidden until you have ended your own lesson.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      title={`${roundTitle(round)} is waiting for a partner`}
      action={<Button onPress={onExchange}>Exchange lessons</Button>}
    >
      This device has only the lesson of {round.coders.map(names.coder).join()} for{" "}
      {names.schoolClass(round.classId)} on {roundDate(round)}. A partner's lesson must have the same class,
      date and round.
    </EmptyState>
  );
}

function AllRounds(props: {
  entries: readonly Entry[];
  shown: Entry | undefined;
  settings: AgreementSettings;
  onOpen: (key: string) => void;
}): ReactNode {
  const names = useNames();
  const observers = ({ round, pair }: Entry): string => (pair ?? round).coders.map(names.coder).join(" and ");
  const result = ({ round, pair }: Entry): ReactNode => {
    if (pair) return <Badge tone={VERDICTS[pair.verdict].tone}>{VERDICTS[pair.verdict].words}</Badge>;
    return <Badge>{round.isHidden ? "Still coding" : "Waiting for a partner"}</Badge>;
  };
  const open = (entry: Entry): ReactNode =>
    entry === props.shown ? (
      "Shown above"
    ) : (
      <Button
        aria-label={`Open ${roundTitle(entry.round)} of ${roundDate(entry.round)}, ${observers(entry)}`}
        onPress={() => {
          props.onOpen(entry.key);
          scrollTo({ top: 0 });
        }}
      >
        Open
      </Button>
    );
  return (
    <div className={styles.screenOnly}>
      <Card title="All rounds" description="Newest first. A round that falls short stays on the list.">
        <LongTable
          stacks
          label="All rounds"
          rows={props.entries.toReversed()}
          rowKey={({ key }) => key}
          columns={[
            { header: "Date", cell: ({ round }) => (round.date ? roundDate(round) : "Unknown") },
            { header: "Class", cell: ({ round }) => names.schoolClass(round.classId) },
            { header: "Round", cell: ({ round }) => round.number ?? "Unpaired" },
            { header: "Observers", cell: observers },
            {
              header: "Kappa",
              cell: ({ pair }) =>
                pair?.dimensions
                  .map(({ name, judged }) => `${name} ${kappaText(judged, props.settings)}`)
                  .join(", "),
            },
            { header: "Result", cell: result },
            { header: "Record", cell: open, alignEnd: true },
          ]}
        />
      </Card>
    </div>
  );
}
