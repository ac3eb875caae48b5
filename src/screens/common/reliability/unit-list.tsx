import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Trial } from "../../../study/records/trial";
import { Button } from "../../../ui/button";
import { Muted, Row, Stack } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { Notice } from "../../../ui/notice";
import { type Column, Table } from "../../../ui/table";
import { counted } from "../../../ui/wording";
import { useBlinding } from "../blinding";
import { LookGate } from "../look-gate";
import { TrialPlayer } from "../video/trial-player";
import type { ListedUnit, ListedUnits } from "./listed-units";
import { useNames } from "./study-names";

const PAGE = 25;

/** The observations or clips behind a number. */
export function UnitList({ found, isVideo }: { found: ListedUnits; isVideo: boolean }): ReactNode {
  const names = useNames();
  const blinding = useBlinding();
  const [shownCount, setShownCount] = useState(PAGE);
  const [playing, setPlaying] = useState<{ trial: Trial; title: string } | null>(null);
  // Even a trial's being in this list tells how it was coded, so a closed one is not so much as named.
  const open = found.units.filter(({ trial }) => !trial || blinding.isOpen(trial.id));
  const closed = found.units.flatMap(({ trial }) => (trial && !blinding.isOpen(trial.id) ? [trial] : []));
  const noun = isVideo ? "trial" : "observation";

  const columns: Column<ListedUnit>[] = [
    { header: isVideo ? "Participant" : "Student", cell: (unit) => names.participant(unit.participant) },
    { header: isVideo ? "Trial" : "Observation", cell: (unit) => unit.what },
    {
      header: "Codes",
      cell: (unit) =>
        unit.codes.map(({ coder, code, note }) => (
          <div key={coder}>
            <strong>{coder === null ? "Final" : names.coder(coder)}</strong> {code} {note && <q>{note}</q>}
          </div>
        )),
    },
  ];
  const play = ({ trial, participant, what }: ListedUnit): ReactNode => {
    const title = `${names.participant(participant)}, trial ${what}`;
    return (
      <Button aria-label={`Play ${title}`} onPress={() => setPlaying(trial && { trial, title })}>
        <Play aria-hidden /> <span>Play</span>
      </Button>
    );
  };
  if (isVideo) columns.push({ header: "Clip", cell: play, alignEnd: true });

  return (
    <Stack>
      {playing && (
        <section key={playing.trial.id} aria-label={playing.title} ref={scrollTo}>
          <Stack gap={2}>
            <h3>{playing.title}</h3>
            <Loading>
              <TrialPlayer trial={playing.trial} sound />
            </Loading>
          </Stack>
        </section>
      )}
      {open.length > 0 && (
        <Table label={`The ${noun}s behind this number`} columns={columns} rows={open.slice(0, shownCount)} />
      )}
      <Row justify="space-between">
        <Muted>
          Showing {Math.min(shownCount, open.length)} of {counted(found.total, noun)}.
        </Muted>
        {shownCount < open.length && <Button onPress={() => setShownCount(shownCount * 2)}>Show more</Button>}
      </Row>
      {found.hidden > 0 && (
        <Notice>{counted(found.hidden, noun)} will show here once you have ended your lesson.</Notice>
      )}
      {closed.length > 0 && <LookGate trials={closed.slice(0, PAGE)}>{null}</LookGate>}
    </Stack>
  );
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
