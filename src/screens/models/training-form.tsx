import { type ReactNode, useState } from "react";
import { PRESETS } from "../../learn/recipes";
import { ARCHITECTURES, type RunSettings } from "../../study/records/training-run";
import { RadioGroup } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns, Stack } from "../../ui/layout";
import type { Stock } from "./stock.worker";
import { CueChoice, defaultCues, ModelChoice, RecipeChoice } from "./training-choices";
import styles from "./models.module.css";

interface TrainingFormProps {
  cues: Stock["cues"];
  backendField: ReactNode;
  forecast: (settings: RunSettings) => ReactNode;
  isBusy: boolean;
  onTrain: (settings: RunSettings) => void;
}

const PLANS = [
  {
    value: "ensemble",
    label: "The recommended ensemble",
    hint: "Transformers (MulT) learn the cues, and a small network judges the trial from those alone.",
  },
  {
    value: "pooled",
    label: "A quick model",
    hint: "Seconds. It pools each measure over the trial, so it cannot learn timing.",
  },
  {
    value: "comparison",
    label: "A comparison of models",
    hint: "The uncertainty paper's Tables 2, 3 and 4 for your data.",
  },
] as const;

export function TrainingForm({
  cues,
  backendField,
  forecast,
  isBusy,
  onTrain,
}: TrainingFormProps): ReactNode {
  const [plan, setPlan] = useState<(typeof PLANS)[number]["value"]>("ensemble");
  const [edited, setEdited] = useState<RunSettings>({
    architectures: ARCHITECTURES.slice(1),
    ablations: true,
    cues: defaultCues(cues),
    preset: "recommended",
    epochs: PRESETS.recommended.recipe.epochs,
    seed: 1,
    seeds: 3,
    balance: "sampling",
    adultStudy: null,
  });
  const settings =
    plan === "comparison" ? edited : { ...edited, architectures: [plan], ablations: false, adultStudy: null };
  const editing = {
    settings,
    change: (changes: Partial<RunSettings>) => setEdited({ ...edited, ...changes }),
  };
  const train = (): void => {
    if (settings.architectures.length === 0) throw new Error("Choose at least one model.");
    onTrain(settings);
  };
  return (
    <Form action="Train" onSubmit={train} isDisabled={isBusy}>
      <Columns>
        <RadioGroup label="What to train" value={plan} onChange={setPlan} options={PLANS} />
        {backendField}
      </Columns>
      {plan === "comparison" && <ModelChoice {...editing} />}
      <details className={styles.details}>
        <summary>Cues and settings</summary>
        <Stack>
          {settings.architectures.includes("ensemble") && <CueChoice {...editing} cues={cues} />}
          <RecipeChoice {...editing} />
        </Stack>
      </details>
      {!isBusy && forecast(settings)}
    </Form>
  );
}
