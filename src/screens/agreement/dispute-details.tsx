import { type ReactNode, useState } from "react";
import type { Dispute, RulingEdit, Side } from "../../study/agreement/disputes";
import type { Item } from "../../study/agreement/items";
import { cueItem } from "../../study/agreement/trial-cases";
import { Select, TextField } from "../../ui/fields";
import { Columns, Row, Stack } from "../../ui/layout";
import { Badge } from "../../ui/notice";
import { timecode } from "../../ui/wording";
import type { Namer } from "../common/reliability/study-names";
import styles from "./adjudication.module.css";

interface DisputeDetailsProps {
  dispute: Dispute;
  items: ReadonlyMap<string, Item>;
  coderName: Namer;
  onEdit: (edit: RulingEdit) => void;
  onSeek: (timeMs: number) => void;
}

/** Each coder's notes, timed events and transcript, and the lead's own note. */
export function DisputeDetails({
  dispute,
  items,
  coderName,
  onEdit,
  onSeek,
}: DisputeDetailsProps): ReactNode {
  const { sides, ruling } = dispute;
  const [note, setNote] = useState(ruling.note);
  const timed = sides.filter((side) => side.events.length + side.transcript.length > 0);
  const telling = sides.filter((side) => timed.includes(side) || side.note || side.flagged || side.assisted);
  const spansOf = ({ events, transcript }: Side) =>
    [
      ...events.map((event) => ({ ...event, text: items.get(cueItem(event.cue))?.name ?? event.cue })),
      ...transcript.map((said) => ({
        ...said,
        text: `${said.speaker === "child" ? "Child" : "Adult"}: “${said.text}”`,
      })),
    ].sort((a, b) => a.onsetMs - b.onsetMs);
  return (
    <>
      {telling.length > 0 && (
        <Columns minWidth={200}>
          {telling.map((side) => (
            <Stack key={side.coder} gap={1} className={styles.side}>
              <Row gap={2}>
                <h3>{coderName(side.coder)}</h3>
                {side.flagged && <Badge tone="warning">Flagged</Badge>}
                {side.assisted && <Badge>Model-assisted</Badge>}
              </Row>
              {side.note && <p>{side.note}</p>}
              {spansOf(side).map(({ onsetMs, offsetMs, text }, index) => (
                <button key={index} type="button" className={styles.span} onClick={() => onSeek(onsetMs)}>
                  {text}{" "}
                  <span className={styles.blank}>
                    {timecode(onsetMs)} to {timecode(offsetMs)}
                  </span>
                </button>
              ))}
            </Stack>
          ))}
        </Columns>
      )}
      {timed.length > 1 && (
        <Select
          label="Timed events and transcript from"
          value={ruling.detailsFrom ?? ""}
          options={[
            { value: "", label: "The primary coder" },
            ...timed.map(({ coder }) => ({ value: coder, label: coderName(coder) })),
          ]}
          onChange={(coder) => onEdit({ kind: "details", coder: coder || null })}
        />
      )}
      <TextField
        label="Your note"
        value={note}
        onChange={setNote}
        onBlur={() => note !== ruling.note && onEdit({ kind: "note", note })}
        onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
      />
    </>
  );
}
