import { groups } from "d3-array";
import { Printer } from "lucide-react";
import { type ReactNode, useState } from "react";
import { bodies } from "../../study/record-kind";
import type { AgreementSettings } from "../../study/records/agreement-settings";
import { seatKind } from "../../study/records/seat";
import { Button } from "../../ui/button";
import { ConfusionMatrix } from "../../ui/confusion-matrix";
import { Card, Columns, Muted, Stack } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { Notice } from "../../ui/notice";
import type { Column } from "../../ui/table";
import { counted, dateAndTime } from "../../ui/wording";
import { useNames } from "../common/reliability/study-names";
import { useRecords, useSession } from "../common/session";
import { RoundFigures } from "./round-figures";
import type { PairResult, RoundResult } from "./round-result";
import { MISMATCHES, roundDate, roundTitle, VERDICTS } from "./round-wording";
import styles from "./rounds.module.css";

/** Looks that are usually further apart than this were hardly made together. */
const OUT_OF_STEP_MS = 60_000;

interface RoundRecordProps {
  round: RoundResult;
  pair: PairResult;
  /** The same two observers' results before this one, oldest first. */
  earlier: readonly PairResult[];
  settings: AgreementSettings;
}

/** Two observers' result in one round, on screen and on paper. */
export function RoundRecord({ round, pair, earlier, settings }: RoundRecordProps): ReactNode {
  const { study } = useSession();
  const names = useNames();
  const [openedMs] = useState(Date.now);
  const [first = "", second = ""] = pair.coders.map(names.coder);
  const unended = round.lessons.filter(({ coder, ended }) => !ended && pair.coders.includes(coder));
  return (
    <>
      <header className={styles.printOnly}>
        <h2>Record of observer agreement</h2>
        <p>
          {study.title}
          {study.simulated && " (simulated data)"}. As it stood on {dateAndTime(openedMs)}.
        </p>
      </header>
      <Card
        title={`${roundTitle(round)}: ${first} and ${second}`}
        description={
          `${names.schoolClass(round.classId)}, ${roundDate(round)}. ` +
          `${counted(pair.matched, "matched observation")}, from the codes as they stood when each lesson ended.`
        }
        actions={
          <Button onPress={() => print()}>
            <Printer aria-hidden /> Print the record
          </Button>
        }
      >
        <Notice tone={pair.verdict === "meets" ? "success" : "warning"}>
          <strong>{VERDICTS[pair.verdict].words}.</strong> Each dimension needs a Cohen's kappa of{" "}
          {settings.criterion} on at least {counted(settings.minimumPairs, "pair")}.{" "}
          {settings.unsure === "count" ? "A ? counts as a code." : "Pairs with a ? are left out."}
          {pair.verdict === "below" && " Talk through the disagreements, then code another round."}
        </Notice>
        {unended.map(({ id, coder }) => (
          <Notice key={id} tone="warning">
            {names.coder(coder)} has not ended their lesson, so this result can still change.
          </Notice>
        ))}
        {pair.apartMs > OUT_OF_STEP_MS && (
          <Notice tone="warning">
            Paired observations are about {Math.round(pair.apartMs / 60_000)} min apart by the tablets'
            clocks. Either a clock is off, or these lessons were not coded together.
          </Notice>
        )}
        <RoundFigures dimensions={pair.dimensions} settings={settings} />
        <Muted>
          {earlier.length === 0
            ? "This is their first round together."
            : `Their earlier rounds together: ${outcomes(earlier)}.`}
          {round.number === null &&
            ` Observations are matched by student, within ${settings.matchWithinMs / 1000} s of corrected time.`}
          {round.number !== null &&
            pair.renumbered > 0 &&
            ` The tablets' numbers differ in ${counted(pair.renumbered, "pair")}, matched by student and order.`}
          {round.leftOut > 0 &&
            ` Left out for want of consent or for a conflict between devices: ${counted(round.leftOut, "row")}.`}
        </Muted>
        <div className={styles.signatures}>
          {[first, second, "Trainer"].map((name, index) => (
            <p key={index}>{name}: signature and date</p>
          ))}
        </div>
      </Card>
      <Discussion pair={pair} classId={round.classId} />
    </>
  );
}

function outcomes(results: readonly PairResult[]): string {
  return groups(results, ({ verdict }) => verdict)
    .map(([verdict, same]) => `${VERDICTS[verdict].words.toLowerCase()} (${same.length})`)
    .join("; ");
}

function Discussion({ pair, classId }: { pair: PairResult; classId: string }): ReactNode {
  const seats = new Map(bodies(useRecords(seatKind, classId)).map((seat) => [seat.participant, seat.label]));
  const names = useNames();
  const [first = "", second = ""] = pair.coders.map(names.coder);
  const where: Column<PairResult["unmatched" | "disagreements"][number]>[] = [
    { header: "No.", cell: (row) => row.number },
    { header: "Time", cell: (row) => row.time },
    { header: "Seat", cell: (row) => seats.get(row.participant) },
    { header: "Student", cell: (row) => names.participant(row.participant) },
  ];
  const hasNotes = pair.disagreements.some(({ notes }) => notes);
  return (
    <>
      <Card
        title="Disagreements"
        description={`${counted(pair.disagreements.length, "code")} to talk through. Amending one does not change this result.`}
      >
        {pair.disagreements.length > 0 && (
          <LongTable
            label="Disagreements"
            rows={pair.disagreements}
            columns={[
              ...where,
              { header: "Dimension", cell: (row) => row.dimension },
              { header: first, cell: (row) => row.codes[0] },
              { header: second, cell: (row) => row.codes[1] },
              ...(hasNotes ? [{ header: "Notes", cell: (row: { notes: string }) => row.notes }] : []),
            ]}
          />
        )}
        <Columns minWidth={620}>
          {pair.dimensions
            .filter(({ categories }) => categories.length > 0)
            .map(({ name, categories, table }, index) => (
              <Stack key={index} gap={2} className={styles.together}>
                <h3>{name}</h3>
                <ConfusionMatrix
                  label={`${name} confusion matrix`}
                  rowTitle={first}
                  columnTitle={second}
                  categories={categories}
                  counts={table}
                />
              </Stack>
            ))}
        </Columns>
      </Card>
      <Card
        title="Unmatched rows"
        description={
          pair.unmatched.length === 0
            ? "None: every coded row has a partner."
            : `${counted(pair.unmatched.length, "row")} that only one observer coded, left out of kappa.`
        }
      >
        {pair.unmatched.length > 0 && (
          <LongTable
            label="Unmatched rows"
            rows={pair.unmatched}
            columns={[
              ...where,
              { header: "Coded by", cell: (row) => names.coder(row.coder) },
              { header: "Their partner", cell: (row) => MISMATCHES[row.reason] },
            ]}
          />
        )}
      </Card>
    </>
  );
}
