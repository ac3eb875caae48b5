import { type ReactNode, useState } from "react";
import { type GoldCandidate, suggestGoldTrials } from "../../study/agreement/gold-set";
import { randomId } from "../../study/ids";
import { naturalOrder } from "../../study/natural-order";
import { bodies } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import { goldAnswerKind, goldSetKind } from "../../study/records/gold";
import { trialKind } from "../../study/records/trial";
import { LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Checkbox, Select, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { EmptyState, Muted, Row, Stack } from "../../ui/layout";
import { counted } from "../../ui/wording";
import { useNames } from "../common/reliability/study-names";
import { useCommit, useRecords, useSession } from "../common/session";
import { enrolment, type GoldStanding } from "./gold-attempts";
import { GoldSetFields, readGoldSet } from "./gold-set-fields";
import { ReportTask } from "./report-task";
import type { GoldSources } from "./team-results";
import styles from "./gold.module.css";

const SUGGESTED_TRIALS = 20;
const MOST_TRIALS = 200;
const LISTED_TRIALS = 200;

interface NewGoldSetProps {
  /** The sets that there are. Their trials are not suggested again, so that a second attempt is a fresh one. */
  taken: readonly GoldStanding[];
  onClose: () => void;
}

export function NewGoldSet(props: NewGoldSetProps): ReactNode {
  const { study } = useSession();
  const toCoding = (
    <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
      Go to coding
    </LinkButton>
  );
  return (
    <Dialog title="New gold set" wide onClose={props.onClose}>
      <ReportTask label="Finding finished trials" compute={(worker) => worker.goldSources(study.id)}>
        {(sources) =>
          sources.size > 0 ? (
            <NewGoldSetForm {...props} sources={sources} />
          ) : (
            <EmptyState title="Code the answers first" action={toCoding}>
              The answers are taken from finished trials. Code both passes of a few yourself, or import an
              experienced coder's work.
            </EmptyState>
          )
        }
      </ReportTask>
    </Dialog>
  );
}

function NewGoldSetForm({ sources, taken, onClose }: NewGoldSetProps & { sources: GoldSources }): ReactNode {
  const { study, coder: me } = useSession();
  const names = useNames();
  const coders = bodies(useRecords(coderKind)).toSorted((a, b) => a.name.localeCompare(b.name));
  const commit = useCommit();
  const suggested = (from: string | null): Set<string> => {
    const used = new Set(taken.flatMap(({ answers }) => answers.map(({ trial }) => trial)));
    const fresh = (sources.get(from) ?? []).filter(({ trial }) => !used.has(trial));
    return new Set(suggestGoldTrials(fresh, SUGGESTED_TRIALS, study.id));
  };
  const [typed, setTyped] = useState({ name: `Gold set ${taken.length + 1}`, passMark: "80" });
  const [source, setSource] = useState(sources.has(me.id) ? me.id : ([...sources.keys()][0] ?? null));
  const [chosen, setChosen] = useState(() => suggested(source));
  const [entered, setEntered] = useState(new Set<string>());
  const candidates = sources.get(source) ?? [];

  const save = async (): Promise<void> => {
    const set = readGoldSet(randomId(), typed);
    const answers = candidates
      .filter(({ trial }) => chosen.has(trial))
      .map((answer) => ({ ...answer, set: set.id }));
    if (answers.length === 0 || answers.length > MOST_TRIALS)
      throw new Error(`Choose from 1 to ${MOST_TRIALS} trials.`);
    await commit(async () => {
      const tasks = await Promise.all(
        [...entered].map((id) => enrolment(study.id, { id, name: names.coder(id) }, answers)),
      );
      return [goldSetKind.put(set), ...answers.map((answer) => goldAnswerKind.put(answer)), ...tasks.flat()];
    });
    onClose();
  };
  return (
    <Form action="Create gold set" onSubmit={save} onCancel={onClose}>
      <GoldSetFields value={typed} onChange={setTyped} />
      <Select
        label="Take the answers from"
        hint="They are copied now. Later changes to those labels leave the set as it is."
        options={Array.from(sources, ([id, own]) => ({
          value: id ?? "",
          label: `${id === null ? "Agreed and adjudicated labels" : `The labels of ${names.coder(id)}`} (${counted(own.length, "trial")})`,
        }))}
        value={source ?? ""}
        onChange={(id) => {
          setSource(id || null);
          setChosen(suggested(id || null));
        }}
      />
      <TrialChoice key={source} candidates={candidates} chosen={chosen} onChange={setChosen} />
      <Stack gap={1}>
        <h3>Coders who qualify on it</h3>
        <Row gap={4}>
          {coders.map(({ id, name }) => (
            <Checkbox
              key={id}
              label={name}
              value={entered.has(id)}
              onChange={() => setEntered(toggled(entered, id))}
            />
          ))}
        </Row>
        <Muted>
          You can add more later. A coder gets only the trials that they have not begun or looked at.
        </Muted>
      </Stack>
    </Form>
  );
}

function TrialChoice(props: {
  candidates: readonly GoldCandidate[];
  chosen: Set<string>;
  onChange: (chosen: Set<string>) => void;
}): ReactNode {
  const { candidates, chosen, onChange } = props;
  const names = useNames();
  const trials = useRecords(trialKind);
  const [search, setSearch] = useState("");
  const [listed] = useState(() => {
    const trialNames = new Map(bodies(trials).map(({ id, name }) => [id, name]));
    return candidates
      .map(({ trial, participant }) => ({
        trial,
        label: `${names.participant(participant)}, trial ${trialNames.get(trial)}`,
      }))
      .sort(
        (a, b) => Number(chosen.has(b.trial)) - Number(chosen.has(a.trial)) || naturalOrder(a.label, b.label),
      );
  });
  const found = listed.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <Stack gap={2}>
      <Row justify="space-between">
        <Stack gap={1}>
          <h3>{counted(chosen.size, "trial")} chosen</h3>
          <Muted>The suggestion covers the overall labels and cues, and avoids trials of other sets.</Muted>
        </Stack>
        <TextField
          label="Find a trial"
          hideLabel
          placeholder="Find a trial"
          value={search}
          onChange={setSearch}
        />
      </Row>
      <div role="group" aria-label="Trials" className={styles.trials}>
        {found.slice(0, LISTED_TRIALS).map(({ trial, label }) => (
          <Checkbox
            key={trial}
            label={label}
            value={chosen.has(trial)}
            onChange={() => onChange(toggled(chosen, trial))}
          />
        ))}
      </div>
      {found.length > LISTED_TRIALS && (
        <Muted>Search to reach the other {(found.length - LISTED_TRIALS).toLocaleString("en")}.</Muted>
      )}
    </Stack>
  );
}

function toggled(before: ReadonlySet<string>, id: string): Set<string> {
  const after = new Set(before);
  if (!after.delete(id)) after.add(id);
  return after;
}
