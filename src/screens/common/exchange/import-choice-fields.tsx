import { type ReactNode, useId, useState } from "react";
import type { AskedGroup, Choice } from "../../../study/exchange/import-choices";
import { Select, TextField } from "../../../ui/fields";
import { Card, Muted } from "../../../ui/layout";
import { counted } from "../../../ui/wording";
import styles from "./import-choice-fields.module.css";

interface FieldsProps {
  answers: ReadonlyMap<string, string>;
  onAnswer: (key: string, answer: string) => void;
  isDisabled: boolean;
}

const SHOWN = 24;

export function ImportChoiceFields({ asked, ...props }: FieldsProps & { asked: AskedGroup[] }): ReactNode {
  return (
    <Card
      title="Match the files to the study"
      description="Each word of the files is shown with what it will become. Change any that is wrong."
    >
      {asked.map((group) => (
        <Group key={group.id} group={group} {...props} />
      ))}
    </Card>
  );
}

function Group({ group, answers, onAnswer, isDisabled }: FieldsProps & { group: AskedGroup }): ReactNode {
  const id = useId();
  const [search, setSearch] = useState("");
  const wasAsked = ({ answer, key }: Choice): number => Number(answer === null || answers.has(key));
  const isLong = group.choices.length > SHOWN;
  const found = group.choices.filter(({ word }) => word.toLowerCase().includes(search.toLowerCase()));
  // In a long list, what needs an answer must not be among the hidden.
  const shown = isLong
    ? found
        .toSorted(
          (a, b) => Number(b.answer === null) - Number(a.answer === null) || wasAsked(b) - wasAsked(a),
        )
        .slice(0, SHOWN)
    : found;
  return (
    <fieldset className={styles.group} disabled={isDisabled} aria-labelledby={id}>
      <div>
        <h3 id={id}>{group.title}</h3>
        {group.hint && <Muted>{group.hint}</Muted>}
        {isLong && (
          <TextField
            label={`Find among ${counted(group.choices.length, "value")}`}
            type="search"
            value={search}
            onChange={setSearch}
          />
        )}
      </div>
      <div className={styles.answers}>
        {shown.map((choice) => (
          <Field
            key={choice.key}
            group={group}
            choice={choice}
            answer={answers.get(choice.key) || choice.answer}
            onAnswer={onAnswer}
          />
        ))}
      </div>
    </fieldset>
  );
}

function Field(props: {
  group: AskedGroup;
  choice: Choice;
  answer: string | null;
  onAnswer: FieldsProps["onAnswer"];
}): ReactNode {
  const { group, choice, answer, onAnswer } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const field = {
    label: choice.word || "(empty)",
    hint: answer === null ? "Needs your answer" : undefined,
    required: answer === null,
  };
  if (typeof group.answers !== "string") {
    const options = answer === null ? [{ value: "", label: "Choose…" }, ...group.answers] : group.answers;
    return (
      <Select
        {...field}
        options={options}
        value={answer ?? ""}
        onChange={(value) => onAnswer(choice.key, value)}
      />
    );
  }
  // Answered on leaving the field, since each answer reads the files again.
  const finish = (): void => {
    if (typed !== null) onAnswer(choice.key, typed);
    setTyped(null);
  };
  return (
    <TextField
      {...field}
      type={group.answers}
      value={typed ?? answer ?? ""}
      onChange={setTyped}
      onBlur={finish}
      onKeyDown={(event) => event.key === "Enter" && finish()}
    />
  );
}
