import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { shareOrDownload } from "../../device/downloads";
import type { Changes } from "../../store/commit";
import { bodies, type Change } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import {
  goldAnswerKind,
  type GoldSet,
  goldSetKind,
  goldSubmissionKind,
  goldTaskKind,
} from "../../study/records/gold";
import { Button, LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/form";
import { Card, Muted, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { Badge, ErrorNotice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted, percent } from "../../ui/wording";
import { exportBundle } from "../common/exchange/bundles";
import { useNames } from "../common/reliability/study-names";
import { useCommit, useRecords, useSession } from "../common/session";
import { type Attempt, enrolment, type GoldStanding } from "./gold-attempts";
import { GOLD_VERDICTS, GoldFeedback, scoreText } from "./gold-feedback";
import { GoldSetFields, readGoldSet } from "./gold-set-fields";

export function GoldSetCard(standing: GoldStanding): ReactNode {
  const { set, answers, attempts } = standing;
  const { study, coder: me } = useSession();
  const names = useNames();
  const commit = useCommit();
  const save = useTask((_, changes: Changes) => commit(changes));
  const [isEditing, setEditing] = useState(false);
  const [feedbackFor, setFeedbackFor] = useState<string | null>(null);
  const isLead = me.role === "lead";
  const others = bodies(useRecords(coderKind))
    .filter(({ id }) => !attempts.some(({ coder }) => coder === id))
    .sort((a, b) => a.name.localeCompare(b.name));
  const opened = attempts.find(({ coder }) => coder === feedbackFor);

  function action(attempt: Attempt): ReactNode {
    if (attempt.stage === "marked")
      return <Button onPress={() => setFeedbackFor(attempt.coder)}>Feedback</Button>;
    if (attempt.stage === "to-mark") {
      const mark = (): void => {
        setFeedbackFor(attempt.coder);
        save.start(attempt.submissions.map((submission) => goldSubmissionKind.put(submission)));
      };
      return (
        <Button variant="primary" onPress={mark}>
          Mark it
        </Button>
      );
    }
    if (attempt.stage !== "coding") return null;
    if (isLead && !attempt.hasBegun) {
      return (
        <Button onPress={() => save.start(attempt.tasks.map((task) => goldTaskKind.remove(task)))}>
          Take off this set
        </Button>
      );
    }
    return (
      attempt.coder === me.id && (
        <LinkButton variant="primary" to="/study/$studyId/code" params={{ studyId: study.id }}>
          Code them
        </LinkButton>
      )
    );
  }
  const score = (attempt: Attempt, part: "cues" | "level"): string =>
    attempt.stage === "marked" ? scoreText(attempt.score[part]) : "";

  return (
    <Card
      title={set.name}
      description={
        `${answers.length > 0 ? `${counted(answers.length, "trial")}. ` : ""}` +
        `The pass mark is ${percent(set.passMark)} on the cues and on the overall label. ` +
        `Once marked, a coder's answers cannot change.`
      }
      actions={isLead && <Button onPress={() => setEditing(true)}>Edit</Button>}
    >
      {attempts.length > 0 ? (
        <Table
          label={`Coders of ${set.name}`}
          stacks
          rows={attempts.toSorted((a, b) => names.coder(a.coder).localeCompare(names.coder(b.coder)))}
          rowKey={({ coder }) => coder}
          columns={[
            { header: "Coder", cell: ({ coder }) => names.coder(coder) },
            { header: "Result", cell: stateOf },
            { header: "Cues", cell: (attempt) => score(attempt, "cues"), alignEnd: true },
            { header: "Overall label", cell: (attempt) => score(attempt, "level"), alignEnd: true },
            { header: "Next step", cell: action, alignEnd: true },
          ]}
        />
      ) : (
        <Muted>Nobody takes this set yet. Coders from the Set up tab can be added here.</Muted>
      )}
      {isLead && answers.length > 0 && others.length > 0 && (
        <Row gap={2}>
          {others.map((coder) => (
            <Button key={coder.id} onPress={() => save.start(() => enrolment(study.id, coder, answers))}>
              <Plus aria-hidden /> Add {coder.name}
            </Button>
          ))}
        </Row>
      )}
      <ErrorNotice error={save.error} />
      {isEditing && <EditGoldSet {...standing} onClose={() => setEditing(false)} />}
      {opened?.stage === "marked" && (
        <Dialog
          title={`${names.coder(opened.coder)} on ${set.name}`}
          wide
          onClose={() => setFeedbackFor(null)}
        >
          <Loading>
            <GoldFeedback set={set} score={opened.score} trials={opened.trials} />
          </Loading>
          {isLead && opened.coder !== me.id && <SendFeedback set={set} attempt={opened} />}
        </Dialog>
      )}
    </Card>
  );
}

/** A coder on a work package has no answers until this file brings them, with the attempt already fixed. */
function SendFeedback({ set, attempt }: { set: GoldSet; attempt: Attempt & { stage: "marked" } }): ReactNode {
  const { study } = useSession();
  const name = `feedback ${useNames().coder(attempt.coder)}`;
  const entities = attempt.trials.flatMap(({ trial }) => [
    goldAnswerKind.entity(set.id, trial.id),
    goldSubmissionKind.entity(attempt.coder, trial.id),
  ]);
  const send = useTask(async (controls) =>
    shareOrDownload(
      await exportBundle(study, controls, { name, entities: [goldSetKind.entity(set.id), ...entities] }),
    ),
  );
  return (
    <>
      <Row>
        <Button onPress={() => send.start()} isPending={send.isRunning}>
          Send the feedback as a file
        </Button>
        <Muted>For a coder on another device. It holds the answers, so it is for them alone.</Muted>
      </Row>
      <TaskStatus task={send} label="Packing the feedback" />
    </>
  );
}

function stateOf(attempt: Attempt): ReactNode {
  if (attempt.stage === "coding") return `${attempt.finished} of ${counted(attempt.total, "trial")} finished`;
  if (attempt.stage === "to-mark") return "Finished, not marked yet";
  if (attempt.stage === "answers-elsewhere")
    return "Finished. The answers are not on this device: send your work to the lead.";
  const { words, tone } = GOLD_VERDICTS[attempt.score.verdict];
  return <Badge tone={tone}>{words}</Badge>;
}

function EditGoldSet({ set, answers, attempts, onClose }: GoldStanding & { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState({ name: set.name, passMark: String(Math.round(set.passMark * 100)) });
  const commit = useCommit();
  const save = (changes: Change[]): Promise<void> => commit(changes).then(onClose);
  const remove = useTask(() =>
    save([goldSetKind.remove(set), ...answers.map((answer) => goldAnswerKind.remove(answer))]),
  );
  return (
    <Dialog title={`Edit ${set.name}`} onClose={onClose}>
      <Form
        action="Save"
        onSubmit={() => save([goldSetKind.put(readGoldSet(set.id, typed))])}
        onCancel={onClose}
      >
        <GoldSetFields value={typed} onChange={setTyped} />
        <Muted>
          A new pass mark also applies to attempts that are already marked. A set can be deleted only while
          nobody takes it.
        </Muted>
        <Row>
          <Button variant="danger" isDisabled={attempts.length > 0} onPress={() => remove.start()}>
            Delete this set
          </Button>
        </Row>
        <ErrorNotice error={remove.error} />
      </Form>
    </Dialog>
  );
}
