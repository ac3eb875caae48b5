import { clsx } from "clsx";
import { Check } from "lucide-react";
import { type CSSProperties, Fragment, type ReactNode, useEffect, useRef } from "react";
import type { Item } from "../../study/agreement/items";
import { isOpen, type Question } from "../../study/agreement/verdict";
import { Badge } from "../../ui/notice";
import { SIDE_KEYS } from "./dispute-keys";
import styles from "./adjudication.module.css";

interface DisputeTableProps {
  questions: readonly Question[];
  active: Question | undefined;
  coders: readonly { id: string; name: string }[];
  items: ReadonlyMap<string, Item>;
  /** A pointer, not a key, was used on the table. */
  onPointed: () => void;
  onActivate: (item: string) => void;
  /** Null leaves the item without a final value. */
  onDecide: (question: Question, value: string | null) => void;
  onReopen: (item: string) => void;
}

/** A column for each coder and one for the final value. Every value on offer appears under the active row. */
export function DisputeTable(props: DisputeTableProps): ReactNode {
  const { questions, active, coders, items, onActivate, onDecide } = props;
  const offer = useRef<HTMLTableRowElement>(null);
  const revealed = useRef(active?.item);
  useEffect(() => {
    // Not on opening, which on a narrow screen would scroll the clip away.
    if (revealed.current !== active?.item) offer.current?.scrollIntoView({ block: "nearest" });
    revealed.current = active?.item;
  }, [active?.item]);

  function row(question: Question): ReactNode {
    const item = items.get(question.item) ?? { name: question.item, pass: null, values: new Map() };
    const nameOf = (value: string): string => item.values.get(value) ?? value;
    const vote = ({ id, name }: (typeof coders)[number]): ReactNode => {
      const value = question.votes.find(({ coder }) => coder === id)?.value;
      if (value === undefined) return <span className={styles.blank}>Not coded</span>;
      const isChosen = question.decision?.value === value;
      return (
        <button
          type="button"
          className={styles.choice}
          aria-label={`${item.name}, ${name}: ${nameOf(value)}`}
          aria-pressed={isChosen}
          onClick={() => onDecide(question, value)}
        >
          {isChosen && <Check aria-hidden />} {nameOf(value)}
        </button>
      );
    };
    return (
      <Fragment key={question.item}>
        <tr className={clsx(question === active && styles.active)}>
          <th scope="row">
            <button
              type="button"
              className={styles.item}
              aria-current={question === active}
              onClick={() => onActivate(question.item)}
            >
              {item.name}
            </button>
          </th>
          {coders.map((coder) => (
            <td key={coder.id}>{vote(coder)}</td>
          ))}
          <td>{finalValue(question, nameOf)}</td>
        </tr>
        {question === active && (
          <tr ref={offer} className={clsx(styles.active, styles.offer)}>
            <td colSpan={coders.length + 2}>
              <Offer question={question} item={item} onDecide={onDecide} onReopen={props.onReopen} />
            </td>
          </tr>
        )}
      </Fragment>
    );
  }
  return (
    <div
      className={styles.scroller}
      style={{ "--coders": coders.length } as CSSProperties}
      onPointerUp={props.onPointed}
    >
      <table className={styles.table} aria-label="Codes side by side">
        <thead>
          <tr>
            <th scope="col">Code</th>
            {coders.map(({ id, name }, index) => (
              <th key={id} scope="col">
                {SIDE_KEYS[index] && <kbd aria-hidden>{SIDE_KEYS[index].toUpperCase()}</kbd>} {name}
              </th>
            ))}
            <th scope="col">Final</th>
          </tr>
        </thead>
        <tbody>{questions.map(row)}</tbody>
      </table>
    </div>
  );
}

function Offer(
  props: Pick<DisputeTableProps, "onDecide" | "onReopen"> & { question: Question; item: Item },
): ReactNode {
  const { question, item, onDecide, onReopen } = props;
  const choice = (value: string | null, name: string, key: string | null): ReactNode => (
    <button
      key={value}
      type="button"
      className={styles.choice}
      aria-pressed={question.decision?.value === value}
      onClick={() => onDecide(question, value)}
    >
      {key && <kbd aria-hidden>{key}</kbd>} {name}
    </button>
  );
  return (
    <div role="group" aria-label={`Final value of ${item.name}`}>
      {[...item.values].map(([value, name], index) =>
        choice(value, name, index < 9 ? String(index + 1) : null),
      )}
      {choice(null, "Leave out", "X")}
      {question.decision && (
        <button type="button" className={styles.choice} onClick={() => onReopen(question.item)}>
          <kbd aria-hidden>⌫</kbd> Undo
        </button>
      )}
    </div>
  );
}

function finalValue(question: Question, nameOf: (value: string) => string): ReactNode {
  const { decision, isReopened, votes } = question;
  if (decision) return <strong>{decision.value === null ? "Left out" : nameOf(decision.value)}</strong>;
  if (isOpen(question)) return <Badge tone="warning">{isReopened ? "Decide again" : "To decide"}</Badge>;
  return <span className={styles.blank}>{nameOf(votes[0]?.value ?? "")}</span>;
}
