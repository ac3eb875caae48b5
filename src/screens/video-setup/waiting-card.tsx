import { type ReactNode, useMemo, useState } from "react";
import { naturalKey } from "../../study/ids";
import type { NamedClip } from "../../study/video/trial-rows";
import { Button, LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Muted, Row } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted, timecode } from "../../ui/wording";
import { useUnsavedRecordings } from "../common/exchange/backup-state";
import { ByHandDialog } from "./by-hand-dialog";
import { clipTitle } from "./clip-wording";
import { LookitButton } from "./lookit-dialog";
import { PatternDialog } from "./pattern-dialog";
import { place, useAuthorship } from "./setup-tasks";
import { TableButton } from "./table-dialog";
import styles from "./video-setup.module.css";

const SHOWN = 50;

/** The videos that belong to no participant yet, and every way to give them one. */
export function WaitingCard({ clips }: { clips: NamedClip[] }): ReactNode {
  const [isMatching, setMatching] = useState(false);
  const hasWaiting = clips.length > 0;
  return (
    <Card
      title={hasWaiting ? "Waiting for a participant" : "Ready to code"}
      description={
        hasWaiting
          ? `${counted(clips.length, "video")} cannot be coded yet. Say whose they are. A long recording can then be cut into trials.`
          : "Every video has its participant. A table can add details or cut recordings into trials."
      }
      actions={
        <>
          {hasWaiting ? (
            <Button variant="primary" onPress={() => setMatching(true)}>
              From file names
            </Button>
          ) : (
            <>
              <LinkButton variant="primary" to="." search={{ section: "coders" }}>
                Add coders
              </LinkButton>
              <LinkButton to="." search={{ section: "trials" }}>
                See the trials
              </LinkButton>
            </>
          )}
          <TableButton />
          <LookitButton />
        </>
      }
    >
      {hasWaiting && <WaitingList clips={clips} />}
      {isMatching && <PatternDialog clips={clips} onClose={() => setMatching(false)} />}
    </Card>
  );
}

function WaitingList({ clips }: { clips: NamedClip[] }): ReactNode {
  const authorship = useAuthorship();
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [assigning, setAssigning] = useState<NamedClip[] | null>(null);
  const found = useMemo(() => {
    const wanted = naturalKey(search);
    return clips.filter(({ fileName }) => fileName.toLowerCase().includes(wanted));
  }, [clips, search]);
  const chosen = found.filter(({ fingerprint }) => ticked.has(fingerprint));
  const isAllChosen = chosen.length === found.length && found.length > 0;
  const [isAsking, setAsking] = useState(false);
  const unsaved = new Set(useUnsavedRecordings().map(({ clip }) => clip));
  const onlyCopies = chosen.filter(({ fingerprint }) => unsaved.has(fingerprint)).length;
  const removeChosen = async (): Promise<void> => {
    await place(authorship, { rows: [], removed: chosen.map(({ fingerprint }) => [fingerprint, "Removed"]) });
    setAsking(false);
  };
  const remove = useTask(removeChosen);
  const tick = (clip: NamedClip): ReactNode => (
    <label className={styles.tick}>
      <input
        type="checkbox"
        checked={ticked.has(clip.fingerprint)}
        onChange={(event) => {
          const next = new Set(ticked);
          if (event.target.checked) next.add(clip.fingerprint);
          else next.delete(clip.fingerprint);
          setTicked(next);
        }}
      />
      {clipTitle(clip)}
    </label>
  );
  return (
    <>
      <Row gap={2} align="end">
        <TextField
          label="Find by name"
          type="search"
          className={styles.grow}
          value={search}
          onChange={setSearch}
        />
        <Button onPress={() => setTicked(new Set(isAllChosen ? [] : found.map((clip) => clip.fingerprint)))}>
          {isAllChosen ? "Select none" : `Select all ${found.length.toLocaleString("en")}`}
        </Button>
        <Button isDisabled={chosen.length === 0} onPress={() => setAssigning(chosen)}>
          Assign to a participant
        </Button>
        <Button
          isDisabled={chosen.length === 0}
          isPending={remove.isRunning}
          onPress={() => (onlyCopies > 0 ? setAsking(true) : remove.start())}
        >
          Remove
        </Button>
      </Row>
      <ErrorNotice error={remove.error} />
      <div className={styles.capped}>
        <Table
          label="Videos waiting for a participant"
          rows={found.slice(0, SHOWN)}
          rowKey={(clip) => clip.fingerprint}
          columns={[
            { header: "Video", cell: tick },
            { header: "Sound", cell: (clip) => (clip.hasAudio ? "Yes" : "None") },
            { header: "Length", cell: (clip) => timecode(clip.durationMs), alignEnd: true },
          ]}
        />
      </div>
      {found.length > SHOWN && (
        <Muted>
          The first {SHOWN} of {found.length.toLocaleString("en")} are listed.
        </Muted>
      )}
      {isAsking && (
        <Dialog title="Delete the only copy?" onClose={() => setAsking(false)}>
          <Form
            action="Delete for good"
            isDangerous
            onSubmit={removeChosen}
            onCancel={() => setAsking(false)}
          >
            <p>
              This would delete {counted(onlyCopies, "recording")} made here and saved nowhere else. Save
              recordings under Collect.
            </p>
          </Form>
        </Dialog>
      )}
      {assigning && <ByHandDialog clips={assigning} onClose={() => setAssigning(null)} />}
    </>
  );
}
