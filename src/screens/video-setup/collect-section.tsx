import { sort } from "d3-array";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { conditionCounts } from "../../study/dot-task/condition";
import { dotArrays } from "../../study/dot-task/dot-arrays";
import { pairName } from "../../study/dot-task/settings";
import { SIDES, testTrials } from "../../study/dot-task/trial-plan";
import { bodies } from "../../study/record-kind";
import { clipKind } from "../../study/records/clip";
import { type ConditionAssignment, conditionKind, type DotTaskSettings } from "../../study/records/dot-task";
import { participantKind } from "../../study/records/participant";
import { type Recording, recordingKind } from "../../study/records/recording";
import { trialKind } from "../../study/records/trial";
import { Button, LinkButton, type Looks } from "../../ui/button";
import { Card, Columns, Muted, Row, Stack } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { Badge } from "../../ui/notice";
import { dateAndTime, timecode } from "../../ui/wording";
import { useBlinding } from "../common/blinding";
import { SaveRecordingButton } from "../common/camera/save-recording";
import { Character } from "../common/dot-task/characters";
import { DotPanel } from "../common/dot-task/dot-panel";
import { taskLength, useDotTaskSettings } from "../common/dot-task/task-settings";
import { useUnsavedRecordings } from "../common/exchange/backup-state";
import { useRecords, useSession } from "../common/session";
import { DetailList } from "./detail-list";
import { MoveRunDialog } from "./move-run-dialog";
import { TaskSettingsDialog } from "./task-settings-dialog";
import styles from "./collect.module.css";

export function CollectSection(): ReactNode {
  const settings = useDotTaskSettings();
  const [isEditing, setEditing] = useState(false);
  const assigned = bodies(useRecords(conditionKind));
  const children = useChildrenSoFar(assigned);
  return (
    <>
      <Card
        title="The dot task"
        description="A child picks who has more dots while the camera records. Each trial arrives cut and ready for the muted pass."
      >
        <Columns minWidth={340}>
          <Example settings={settings} />
          <Stack>
            <DetailList
              details={[
                ["Length", taskLength(settings)],
                ["Pairs", settings.pairs.map(pairName).join(", ")],
                ["Dots shown for", `${settings.displayMs.toLocaleString("en")} ms`],
                ["Feedback", settings.feedback === "neutral" ? "A neutral sound" : "Right or wrong"],
                ["Children so far", children],
              ]}
            />
            <Row gap={2}>
              <RunTaskLink variant="primary" />
              <Button onPress={() => setEditing(true)}>Change the settings</Button>
            </Row>
          </Stack>
        </Columns>
      </Card>
      <Recordings />
      {isEditing && (
        <TaskSettingsDialog
          settings={settings}
          isInUse={assigned.length > 0}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}

function useChildrenSoFar(assigned: readonly ConditionAssignment[]): string {
  const blinding = useBlinding();
  const open = bodies(useRecords(trialKind)).filter(({ id }) => blinding.isOpen(id));
  const { counts, hidden } = conditionCounts(assigned, open);
  if (assigned.length === 0) return "None";
  return [
    ...(hidden < assigned.length ? counts.map(([name, count]) => `${count} ${name}`) : []),
    ...(hidden > 0 ? [`${hidden} whose condition is hidden to keep your coding blind`] : []),
  ].join(", ");
}

export function RunTaskLink({ variant }: Looks): ReactNode {
  return (
    <LinkButton variant={variant} to="/study/$studyId/dot-task" params={{ studyId: useSession().study.id }}>
      <Play aria-hidden /> Run the dot task
    </LinkButton>
  );
}

function Example({ settings }: { settings: DotTaskSettings }): ReactNode {
  const [first] = testTrials(settings, "", "Easy-First");
  const arrays = first && dotArrays(first);
  return (
    <div className={styles.example} role="img" aria-label="Two characters, each under a panel of dots">
      {SIDES.map((side) => (
        <div key={side}>
          <DotPanel side={side} dots={arrays?.[side] ?? []} />
          <Character side={side} />
        </div>
      ))}
    </div>
  );
}

function Recordings(): ReactNode {
  const codes = new Map(useRecords(participantKind).map(({ body }) => [body.id, body.code]));
  const clips = new Map(useRecords(clipKind).map(({ body }) => [body.fingerprint, body]));
  const unsaved = new Set(useUnsavedRecordings().map(({ clip }) => clip));
  const [moving, setMoving] = useState<Recording | null>(null);
  const rows = sort(
    bodies(useRecords(recordingKind)).filter(({ clip }) => clips.has(clip)),
    ({ clip }) => !unsaved.has(clip),
    ({ startedAtMs }) => -startedAtMs,
  );
  return (
    <Card
      title="Recordings"
      description="Save each one outside the browser, or make a full backup with videos under Data."
    >
      {rows.length === 0 ? (
        <Muted>None yet. Run the dot task to make the first.</Muted>
      ) : (
        <LongTable
          label="Recordings"
          rows={rows}
          rowKey={({ clip }) => clip}
          columns={[
            { header: "Participant", cell: ({ participant }) => codes.get(participant) },
            { header: "Recorded", cell: ({ startedAtMs }) => dateAndTime(startedAtMs) },
            { header: "Length", cell: ({ clip }) => timecode(clips.get(clip)!.durationMs).slice(0, -4) },
            {
              header: "Copies",
              cell: ({ clip }) =>
                unsaved.has(clip) ? <Badge tone="warning">Only in this browser</Badge> : "Not only here",
            },
            {
              header: "Actions",
              alignEnd: true,
              cell: (row) => (
                <Row justify="end" gap={2}>
                  <Button variant="quiet" onPress={() => setMoving(row)}>
                    Correct the code
                  </Button>
                  <SaveRecordingButton recording={row}>Save</SaveRecordingButton>
                </Row>
              ),
            },
          ]}
        />
      )}
      {moving && (
        <MoveRunDialog
          recording={moving}
          code={codes.get(moving.participant) ?? moving.participant}
          onClose={() => setMoving(null)}
        />
      )}
    </Card>
  );
}
