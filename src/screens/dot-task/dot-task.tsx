import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { readBodies, readRecord } from "../../store/reads";
import { assignCondition } from "../../study/dot-task/condition";
import type { RunPlan } from "../../study/dot-task/run-plan";
import { checkSettings } from "../../study/dot-task/settings";
import { type Condition, conditionKind } from "../../study/records/dot-task";
import type { Participant } from "../../study/records/participant";
import { recordingDraftKind, recordingKind } from "../../study/records/recording";
import { LinkButton } from "../../ui/button";
import { Card, Page, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { AppBar } from "../common/app-bar";
import { useCamera } from "../common/camera/camera";
import { ConsentForm } from "../common/camera/consent-form";
import { Recorder } from "../common/camera/recorder";
import { RecordingRecovery } from "../common/camera/recording-recovery";
import { taskLength, useDotTaskSettings, usualTaskMs } from "../common/dot-task/task-settings";
import { Refusal } from "../common/refusal";
import { useCommit, useSession } from "../common/session";
import { CameraCheck } from "./camera-check";
import { enterFullScreen, leaveFullScreen } from "./full-screen";
import { Game } from "./game";
import { GameScreen } from "./game-screen";
import { RunSummary } from "./run-summary";
import { wakeSpeaker } from "./sounds";
import styles from "./dot-task.module.css";

export function DotTask(): ReactNode {
  const { coder } = useSession();
  const settings = useDotTaskSettings();
  const [participant, setParticipant] = useState<Participant | null>(null);
  if (coder.role !== "lead")
    return (
      <Refusal title="A lead runs the dot task">
        It records consent, and shows answers that coders must not see.
      </Refusal>
    );
  if (!isSecureContext)
    return (
      <Refusal title="Recording needs a secure address">
        Open Cuebook from an HTTPS host, or from localhost.
      </Refusal>
    );
  if (participant) return <Session participant={participant} onNext={() => setParticipant(null)} />;
  return (
    <AdultPage>
      <div className={styles.narrow}>
        <Card
          title="1. Consent"
          description={`Nothing is recorded without it. The game has ${taskLength(settings)}.`}
        >
          <ConsentForm action="Check the camera" onConsent={setParticipant} />
        </Card>
      </div>
    </AdultPage>
  );
}

interface Run {
  recorder: Recorder;
  game: Game;
}

function Session({ participant, onNext }: { participant: Participant; onNext: () => void }): ReactNode {
  const { study, coder } = useSession();
  const commit = useCommit();
  const [run, setRun] = useState<Run | null>(null);
  const isOver = useSyncExternalStore(
    run?.recorder.subscribe ?? (() => () => {}),
    () => run?.recorder.state.stage === "finishing" || run?.recorder.state.stage === "finished",
  );
  const camera = useCamera(!isOver);
  useEffect(() => (isOver ? leaveFullScreen() : undefined), [isOver]);
  // The study can close under it, as when it is deleted in another tab.
  useEffect(() => () => void run?.recorder.finish(), [run]);

  async function assign({ settings, drawnFor, condition }: RunPlan): Promise<Condition> {
    if (condition) return condition;
    await commit(async () => {
      const assignment = assignCondition(
        participant.id,
        await readBodies(study.id, conditionKind),
        settings.seed,
      );
      return [conditionKind.put({ ...assignment, seed: settings.seed, settings, drawnFor })];
    });
    const stored = await readRecord(study.id, conditionKind, participant.id);
    if (!stored) throw new Error("This participant has been withdrawn.");
    return stored.body.condition;
  }

  async function start(stream: MediaStream, plan: RunPlan, signal: AbortSignal): Promise<void> {
    checkSettings(plan.settings);
    wakeSpeaker();
    enterFullScreen();
    const subject = { study: study.id, coder: coder.id, participant: participant.id };
    const earlierRecordings = [
      ...(await readBodies(study.id, recordingKind)),
      ...(await readBodies(study.id, recordingDraftKind)).filter(({ added }) => !added),
    ].filter((each) => each.participant === participant.id).length;
    const recorder = await Recorder.start(subject, stream, usualTaskMs(plan.settings)).catch(
      (error: unknown) => {
        leaveFullScreen();
        throw error;
      },
    );
    if (signal.aborted) return void recorder.finish();
    const game = new Game({ ...plan, recorder, earlierRecordings, assign: () => assign(plan) });
    setRun({ recorder, game });
    game.play().then(() => recorder.finish(), recorder.interrupt);
  }

  if (run && !isOver) return <GameScreen {...run} camera={camera} />;
  return (
    <AdultPage>
      {run ? (
        <RunSummary
          recorder={run.recorder}
          participant={participant}
          onCarryOn={() => setRun(null)}
          onNext={onNext}
        />
      ) : (
        <CameraCheck camera={camera} participant={participant} onStart={start} onBack={onNext} />
      )}
    </AdultPage>
  );
}

function AdultPage({ children }: { children: ReactNode }): ReactNode {
  const { study } = useSession();
  return (
    <>
      <AppBar study={study} />
      <Page>
        <Row>
          <LinkButton
            variant="quiet"
            to="/study/$studyId/setup"
            params={{ studyId: study.id }}
            search={{ section: "collect" }}
          >
            <ArrowLeft aria-hidden /> Set up
          </LinkButton>
          <h2>The dot task</h2>
        </Row>
        <RecordingRecovery />
        <Loading>{children}</Loading>
      </Page>
    </>
  );
}
