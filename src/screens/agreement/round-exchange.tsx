import { QrCode, Share } from "lucide-react";
import { type ReactNode, useState } from "react";
import { shareOrDownload } from "../../device/downloads";
import { roundKey } from "../../study/agreement/pairing";
import { belongsInARound } from "../../study/agreement/rounds";
import { bodies } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import { type Lesson, lessonKind } from "../../study/records/lesson";
import { lessonEventKind } from "../../study/records/lesson-event";
import { observationKind } from "../../study/records/observation";
import { participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import { classKind } from "../../study/records/school-class";
import { seatKind } from "../../study/records/seat";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Select } from "../../ui/fields";
import { Columns, Muted, Row, Stack } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { dateAndTime } from "../../ui/wording";
import { exportBundle } from "../common/exchange/bundles";
import { ImportBundleButton } from "../common/exchange/import-bundle";
import { ScanQr, ShowQr } from "../common/exchange/qr-exchange";
import { useNames } from "../common/reliability/study-names";
import { useRecords, useSession } from "../common/session";
import type { RoundResult } from "./round-result";
import { VERDICTS } from "./round-wording";

interface RoundExchangeProps {
  lessons: readonly Lesson[];
  rounds: readonly RoundResult[];
  /** The round that was on screen. */
  current: RoundResult | undefined;
  /** Given the round of the lesson that was chosen here, if it has one. */
  onClose: (round: RoundResult | undefined) => void;
}

/** Each observer sends their own ended lesson and takes in their partner's. Nothing here needs a network. */
export function RoundExchange({ lessons, rounds, current, onClose }: RoundExchangeProps): ReactNode {
  const { coder } = useSession();
  const names = useNames();
  const own = lessons
    .filter(
      (lesson) => lesson.coder === coder.id && lesson.ended && !lesson.imported && belongsInARound(lesson),
    )
    .toSorted((a, b) => b.started.wallMs - a.started.wallMs);
  const [chosenId, setChosenId] = useState(current?.lessons.find((lesson) => lesson.coder === coder.id)?.id);
  const chosen = own.find(({ id }) => id === chosenId) ?? own[0];
  const round = rounds.find((each) => each.lessons.some(({ id }) => id === chosen?.id));
  const results = round?.pairs.filter(({ coders }) => coders.includes(coder.id)) ?? [];
  const options = own.map(({ id, round: number, classId, started }) => ({
    value: id,
    label: [
      number === null ? "Unpaired" : `Round ${number}`,
      names.schoolClass(classId),
      dateAndTime(started.wallMs),
    ].join(", "),
  }));

  return (
    <Dialog title="Exchange a round" wide onClose={() => onClose(round)}>
      {results.map(({ coders, verdict }) => (
        <Notice key={coders.join()} tone={verdict === "meets" ? "success" : "warning"}>
          <Row justify="space-between">
            <span>
              {coders.map(names.coder).join(" and ")}: {VERDICTS[verdict].words.toLowerCase()}. Your partner
              sees this once they have your lesson too.
            </span>
            <Button onPress={() => onClose(round)}>See the result</Button>
          </Row>
        </Notice>
      ))}
      <Columns>
        <Stack gap={3}>
          <h3>Send yours</h3>
          {chosen ? (
            <>
              <Select label="Your lesson" options={options} value={chosen.id} onChange={setChosenId} />
              <Loading key={chosen.id}>
                <Sender chosen={chosen} own={own} />
              </Loading>
            </>
          ) : (
            <Muted>You have no ended lesson to send. End yours on the Code tab first.</Muted>
          )}
        </Stack>
        <Stack gap={3}>
          <h3>Take in your partner's</h3>
          <Muted>Scan the code on their screen, or open the file that they sent.</Muted>
          <ScanQr />
          <ImportBundleButton>Open a round file</ImportBundleButton>
        </Stack>
      </Columns>
    </Dialog>
  );
}

function Sender({ chosen, own }: { chosen: Lesson; own: readonly Lesson[] }): ReactNode {
  const { study, coder } = useSession();
  const seats = bodies(useRecords(seatKind, chosen.classId));
  const [showsCode, setShowsCode] = useState(false);
  // A restarted round is two lessons. The class goes too, in case it changed on this tablet alone.
  const lessons =
    chosen.round === null ? [chosen] : own.filter((lesson) => roundKey(lesson) === roundKey(chosen));
  const entities = [
    coderKind.entity(coder.id),
    classKind.entity(chosen.classId),
    ...seats.map(({ participant }) => participantKind.entity(participant)),
    ...lessons.flatMap(({ id, schemeVersion }) => [
      schemeKind.entity(schemeVersion),
      ...[lessonKind, observationKind, lessonEventKind].map((kind) => kind.entity(id)),
    ]),
  ];
  const name = `${chosen.round === null ? "lesson" : `round ${chosen.round}`} ${coder.name}`;
  const save = useTask(async (controls) =>
    shareOrDownload(await exportBundle(study, controls, { name, entities })),
  );
  return (
    <>
      <Row gap={2}>
        <Button variant={showsCode ? "secondary" : "primary"} onPress={() => setShowsCode(!showsCode)}>
          <QrCode aria-hidden /> {showsCode ? "Hide QR code" : "Show QR code"}
        </Button>
        <Button onPress={() => save.start()} isPending={save.isRunning}>
          <Share aria-hidden /> Send as a file
        </Button>
      </Row>
      <TaskStatus task={save} label="Packing the round" />
      {showsCode && <ShowQr entities={entities} />}
    </>
  );
}
