import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type Dispute, needsAttention, questionsIn, type RulingEdit } from "../../study/agreement/disputes";
import type { Item } from "../../study/agreement/items";
import { isOpen, type Question } from "../../study/agreement/verdict";
import { Button } from "../../ui/button";
import { Card, Muted, Row, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import type { Namer } from "../common/reliability/study-names";
import { FootagePlayer } from "../common/video/footage-player";
import { playerCommand } from "../common/video/player-keys";
import { usePlayer } from "../common/video/player-state";
import { HistoryButton } from "../common/video/trial-history";
import { DisputeDetails } from "./dispute-details";
import { SIDE_KEYS, useDisputeKeys } from "./dispute-keys";
import { DisputeTable } from "./dispute-table";
import styles from "./adjudication.module.css";

interface DisputeCardProps {
  title: string;
  /** If it is a trial, one that is open to the lead. */
  dispute: Dispute;
  items: ReadonlyMap<string, Item>;
  coderName: Namer;
  onEdit: (edit: RulingEdit) => void;
  onMove: (step: "previous" | "next" | "next-open") => void;
}

/** The clip, if there is one, beside each coder's codes. */
export function DisputeCard({
  title,
  dispute,
  items,
  coderName,
  onEdit,
  onMove,
}: DisputeCardProps): ReactNode {
  const player = usePlayer();
  // Enter and Space would otherwise go to the link or button that brought the lead here, or that they last clicked.
  const frame = useRef<HTMLDivElement>(null);
  const takeFocus = (): void => frame.current?.focus({ preventScroll: true });
  useEffect(takeFocus, []);
  const [showsAgreed, setShowsAgreed] = useState(dispute.subject.kind === "observation");
  const order = [...items.keys()];
  const all = questionsIn(dispute).sort((a, b) => order.indexOf(a.item) - order.indexOf(b.item));
  const questions = showsAgreed ? all : all.filter(needsAttention);
  const [activeItem, setActiveItem] = useState((all.find(isOpen) ?? all.find(needsAttention))?.item);
  const active = questions.find(({ item }) => item === activeItem) ?? questions[0];
  const index = active ? questions.indexOf(active) : 0;
  const activeSpec = active && items.get(active.item);

  function decide(question: Question, value: string | null): void {
    onEdit({ kind: "decide", decision: { item: question.item, value, seen: question.votes } });
    const at = questions.indexOf(question);
    setActiveItem(([...questions.slice(at + 1), ...questions.slice(0, at)].find(isOpen) ?? question).item);
  }

  useDisputeKeys((event) => {
    const key = event.key.toLowerCase();
    if (key === "enter") return () => onMove("next-open");
    if (key === "n" || key === "p") return () => onMove(key === "n" ? "next" : "previous");
    if (!active) return null;
    if (key === "arrowup" || key === "arrowdown") {
      return () => setActiveItem((questions[index + (key === "arrowup" ? -1 : 1)] ?? active).item);
    }
    if (key === "backspace" || key === "delete") return () => onEdit({ kind: "reopen", item: active.item });
    if (key === "x") return () => decide(active, null);
    const value = /^[1-9]$/.test(key)
      ? [...(activeSpec?.values.keys() ?? [])][Number(key) - 1]
      : dispute.sides[SIDE_KEYS.indexOf(key)]?.values.get(active.item);
    if (value !== undefined) return () => decide(active, value);
    return dispute.subject.kind === "trial" ? playerCommand(player, event) : null;
  });

  const { subject } = dispute;
  const waiting = all.filter(isOpen).length;
  const agreed = all.filter((question) => !needsAttention(question)).length;
  const sound = activeSpec?.pass === "unmuted";
  return (
    <Card
      title={title}
      description={
        <span role="status">{waiting === 0 ? "Settled." : `${counted(waiting, "code")} to decide.`}</span>
      }
      actions={
        <>
          {subject.kind === "trial" && <HistoryButton trial={subject.trial} />}
          <Button onPress={() => onMove("previous")}>
            <ChevronLeft aria-hidden /> Previous <kbd aria-hidden>P</kbd>
          </Button>
          <Button onPress={() => onMove("next")}>
            Next <kbd aria-hidden>N</kbd> <ChevronRight aria-hidden />
          </Button>
          <Button variant={waiting === 0 ? "primary" : "secondary"} onPress={() => onMove("next-open")}>
            Next waiting <kbd aria-hidden>Enter</kbd>
          </Button>
        </>
      }
    >
      <div
        ref={frame}
        tabIndex={-1}
        className={clsx(styles.frame, subject.kind === "trial" && styles.beside)}
      >
        {subject.kind === "trial" && (
          <Stack gap={2} className={styles.clip}>
            {subject.trial.footage ? (
              <FootagePlayer footage={subject.trial.footage} sound={sound} player={player} />
            ) : (
              <Notice tone="warning">This trial's video is missing.</Notice>
            )}
            <Muted>
              {sound ? "With sound" : "Muted"}, as the coders had it for this code. <kbd>Space</kbd> plays,{" "}
              <kbd>←</kbd> and <kbd>→</kbd> step.
            </Muted>
          </Stack>
        )}
        <Stack>
          <DisputeTable
            questions={questions}
            active={active}
            coders={dispute.sides.map(({ coder }) => ({ id: coder, name: coderName(coder) }))}
            items={items}
            onPointed={takeFocus}
            onActivate={setActiveItem}
            onDecide={decide}
            onReopen={(item) => onEdit({ kind: "reopen", item })}
          />
          <Row justify="space-between">
            <Muted>
              <kbd>↑</kbd> <kbd>↓</kbd> choose a row. A letter takes that coder's code.
            </Muted>
            {subject.kind === "trial" && agreed > 0 && (
              <Button variant="quiet" onPress={() => setShowsAgreed(!showsAgreed)}>
                {showsAgreed ? "Hide" : "Show"} {counted(agreed, "agreed code")}
              </Button>
            )}
          </Row>
          <DisputeDetails
            dispute={dispute}
            items={items}
            coderName={coderName}
            onEdit={onEdit}
            onSeek={(timeMs) => void player.seek(timeMs)}
          />
        </Stack>
      </div>
    </Card>
  );
}
