import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { PRESETS } from "../../learn/recipes";
import { studiesQuery } from "../../store/queries";
import { ARCHITECTURES, type RunSettings } from "../../study/records/training-run";
import { Checkbox, RadioGroup, Select, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns, Stack } from "../../ui/layout";
import { useSession } from "../common/session";
import { MODEL_NAMES } from "../common/video/training-runs";
import type { Stock } from "./features/stock.worker";
import styles from "./models.module.css";

interface TrainingFormProps {
  cues: Stock["cues"];
  backendField: ReactNode;
  forecast: (settings: RunSettings) => ReactNode;
  isBusy: boolean;
  onTrain: (settings: RunSettings) => void;
}

interface Editing {
  settings: RunSettings;
  change: (changes: Partial<RunSettings>) => void;
}

/** The five that the uncertainty protocol's own ensemble learns. */
const USUAL_CUES = ["delay", "eyebrow-raise", "eyebrow-scrunch", "look-to-adult", "hand-on-face"];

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

function ModelChoice({ settings, change }: Editing): ReactNode {
  const { study } = useSession();
  const others = useSuspenseQuery(studiesQuery()).data.filter(
    ({ id, kind }) => kind === "video" && id !== study.id,
  );
  const { architectures } = settings;
  return (
    <>
      <fieldset className={styles.cues}>
        <legend>Models, beside the majority baseline</legend>
        {ARCHITECTURES.slice(1).map((each) => (
          <Checkbox
            key={each}
            label={MODEL_NAMES[each]}
            value={architectures.includes(each)}
            onChange={(isOn) => change({ architectures: toggled(architectures, each, isOn) })}
          />
        ))}
        {architectures.includes("contrastive") && (
          <Checkbox
            label="CL + W on each modality alone"
            value={settings.ablations}
            onChange={(ablations) => change({ ablations })}
          />
        )}
      </fieldset>
      <Columns>
        {architectures.includes("adult") && (
          <Select
            label="Adult learns from"
            hint="Face textures (LBP) and a linear SVM. The paper's adult videos are not available."
            value={settings.adultStudy ?? ""}
            options={[
              { value: "", label: "This study's training set" },
              ...others.map(({ id, title }) => ({ value: id, label: title })),
            ]}
            onChange={(id) => change({ adultStudy: id || null })}
          />
        )}
        {architectures.includes("contrastive") && (
          <Select
            label="CL + W makes up for rare levels by"
            hint="It is a MulT with contrastive learning first."
            value={settings.balance}
            options={[
              { value: "sampling", label: "Weighted sampling" },
              { value: "loss", label: "Class-weighted loss" },
            ]}
            onChange={(balance) => change({ balance })}
          />
        )}
      </Columns>
    </>
  );
}

function CueChoice({ settings, change, cues }: Editing & Pick<TrainingFormProps, "cues">): ReactNode {
  const chosen = settings.cues;
  return (
    <>
      <Checkbox
        label="Let a decision tree choose the cues"
        hint="Up to five, from the training set alone."
        value={chosen === "tree"}
        onChange={(isOn) => change({ cues: isOn ? "tree" : defaultCues(cues) })}
      />
      {chosen !== "tree" && (
        <fieldset className={styles.cues}>
          <legend>Cues to learn</legend>
          {cues.map(({ id, name, coded, present }) => (
            <Checkbox
              key={id}
              label={name}
              hint={
                coded > 0
                  ? `in ${present.toLocaleString("en")} of ${coded.toLocaleString("en")}`
                  : "not coded"
              }
              value={chosen.includes(id)}
              onChange={(isOn) => change({ cues: toggled(chosen, id, isOn) })}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

function RecipeChoice({ settings, change }: Editing): ReactNode {
  return (
    <Columns minWidth={220}>
      <Select
        label="Preset"
        hint="Paper is five layers and five heads, by SGD."
        value={settings.preset}
        options={[
          { value: "recommended", label: "Recommended" },
          { value: "paper", label: "Paper" },
        ]}
        onChange={(preset) => change({ preset, epochs: PRESETS[preset].recipe.epochs })}
      />
      <CountField
        key={settings.preset}
        label="Epochs"
        hint="The most passes over the training trials."
        min={1}
        max={500}
        value={settings.epochs}
        onChange={(epochs) => change({ epochs })}
      />
      <CountField
        label="Repeats"
        hint="Each with the next seed, on one split."
        min={1}
        max={10}
        value={settings.seeds}
        onChange={(seeds) => change({ seeds })}
      />
      <CountField
        label="Seed"
        hint="Decides the split and the starting weights."
        min={0}
        max={999_999}
        value={settings.seed}
        onChange={(seed) => change({ seed })}
      />
    </Columns>
  );
}

/** It keeps what is typed, passes on only a whole number in range, and goes back to that when it is left. */
function CountField({
  value,
  onChange,
  ...field
}: {
  label: string;
  hint: string;
  min: number;
  max: number;
  value: number;
  onChange: (value: number) => void;
}): ReactNode {
  const [text, setText] = useState(String(value));
  const type = (typed: string): void => {
    setText(typed);
    if (/^\d+$/.test(typed) && Number(typed) >= field.min && Number(typed) <= field.max)
      onChange(Number(typed));
  };
  return (
    <TextField
      {...field}
      type="number"
      required
      value={text}
      onChange={type}
      onBlur={() => setText(String(value))}
    />
  );
}

function toggled<Item>(items: readonly Item[], item: Item, isOn: boolean): Item[] {
  return isOn ? [...items, item] : items.filter((each) => each !== item);
}

/** The usual cues that occur or, in a codebook of the lab's own, all that do. */
function defaultCues(cues: Stock["cues"]): string[] {
  const occurring = cues.filter(({ present }) => present > 0).map(({ id }) => id);
  const usual = occurring.filter((id) => USUAL_CUES.includes(id));
  return usual.length > 0 ? usual : occurring;
}
