import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../../store/queries";
import { readRevisions } from "../../../store/reads";
import { choicesOf, chosenCode, OUTCOME_NAMES } from "../../../study/classroom/lesson-summary";
import { knownTime } from "../../../study/classroom/lesson-time";
import { codeIn, hasCodes, type ObservationEdit } from "../../../study/classroom/observation-edit";
import type { Lesson } from "../../../study/records/lesson";
import { type Observation, observationKind } from "../../../study/records/observation";
import type { Scheme } from "../../../study/records/scheme";
import type { Revision } from "../../../study/revision";
import { Select, TextArea } from "../../../ui/fields";
import { Form } from "../../../ui/form";
import { Columns, Muted, Stack } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { Table } from "../../../ui/table";
import { useSession } from "../session";
import type { LessonSetting } from "./lesson-setting";

interface EditorProps {
  lesson: Lesson;
  row: Observation;
  setting: LessonSetting;
  onSave: (edit: ObservationEdit) => Promise<void> | void;
  onCancel: () => void;
}

/** Changes a row's student, codes or note, above its history. */
export function ObservationEditor({ lesson, row, setting, onSave, onCancel }: EditorProps): ReactNode {
  const time = knownTime(lesson, row.shown);
  const [participant, setParticipant] = useState(row.participant);
  const [codes, setCodes] = useState(row.codes);
  const [note, setNote] = useState(row.note);
  const students = new Set([...setting.rotation.map((seat) => seat.participant), row.participant]);
  const setCode = (dimension: string, code: string): void =>
    setCodes(
      Object.fromEntries(Object.entries({ ...codes, [dimension]: code }).filter(([, id]) => id !== "")),
    );
  return (
    <Stack>
      <Form
        action="Save changes"
        onSubmit={() => onSave({ participant, codes, note: note.trim() })}
        onCancel={onCancel}
      >
        {time && <Muted>Observed at {time}. An edit keeps that time.</Muted>}
        <Select
          label="Student"
          hint="Right code, wrong student? Choose the one that you watched."
          options={[...students].map((value) => ({ value, label: setting.seatName(value) }))}
          value={participant}
          onChange={setParticipant}
        />
        <Columns minWidth={200}>
          {setting.scheme.dimensions.map((dimension) => (
            <Select
              key={dimension.id}
              label={dimension.name}
              options={[
                { value: "", label: "Not coded" },
                ...choicesOf(dimension).map(({ id, short, name }) => ({
                  value: id,
                  label: `${short}: ${name}`,
                })),
              ]}
              value={codeIn(codes, dimension) ?? ""}
              onChange={(code) => setCode(dimension.id, code)}
            />
          ))}
        </Columns>
        <TextArea label="Note" hint={NOTE_HINT} rows={2} value={note} onChange={setNote} />
      </Form>
      <Loading>
        <ObservationHistory row={row} setting={setting} />
      </Loading>
    </Stack>
  );
}

export const NOTE_HINT = "Notes go to your team in bundles. Use no names.";

/** A row's codes by their short labels, or why it has none. */
export function rowInShort(row: Observation, scheme: Scheme): string {
  if (!hasCodes(row)) return OUTCOME_NAMES[row.outcome];
  return scheme.dimensions.map((dimension) => chosenCode(row, dimension)?.short ?? "–").join(" · ");
}

export function ObservationHistory({ row, setting }: Pick<EditorProps, "row" | "setting">): ReactNode {
  const study = useSession().study.id;
  const entity = observationKind.entity(row.lesson, row.number);
  const { data } = useSuspenseQuery(
    studyQuery(study, ["history", entity], [observationKind], async () =>
      inEditOrder(await readRevisions(study, entity)),
    ),
  );
  const versions = data.map(({ id, at, body }) => ({ id, at, row: body as Observation | null }));
  return (
    <Stack gap={2}>
      <h3>History</h3>
      <Table
        label="History"
        rows={versions}
        rowKey={({ id }) => id}
        columns={[
          { header: "Saved", cell: ({ at }) => new Date(at).toLocaleString() },
          { header: "Student", cell: (version) => version.row && setting.seatName(version.row.participant) },
          {
            header: "Codes",
            cell: (version) => (version.row ? rowInShort(version.row, setting.scheme) : "Undone"),
          },
          { header: "Note", cell: (version) => version.row?.note },
        ]}
      />
    </Stack>
  );
}

/** Parents first, whatever the clocks said. */
function inEditOrder(history: readonly Revision[]): Revision[] {
  const byId = new Map(history.map((revision) => [revision.id, revision]));
  const ordered = new Set<Revision>();
  const visit = (revision: Revision | undefined): void => {
    if (!revision || ordered.has(revision)) return;
    for (const parent of revision.parents) visit(byId.get(parent));
    ordered.add(revision);
  };
  for (const revision of history.toSorted((a, b) => a.at - b.at)) visit(revision);
  return [...ordered];
}
