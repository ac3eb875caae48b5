import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { PRESETS } from "../../learn/recipes";
import { studiesQuery } from "../../store/queries";
import { ARCHITECTURES, type RunSettings } from "../../study/records/training-run";
import { Checkbox, Select, TextField } from "../../ui/fields";
import { Columns } from "../../ui/layout";
import { useSession } from "../common/session";
import { followsPreset, MODEL_NAMES } from "../common/video/training-runs";
import type { Stock } from "./stock.worker";
import styles from "./models.module.css";

interface Editing {
  settings: RunSettings;
  change: (changes: Partial<RunSettings>) => void;
}

/** The five that the uncertainty protocol's own ensemble learns. */
const USUAL_CUES = ["delay", "eyebrow-raise", "eyebrow-scrunch", "look-to-adult", "hand-on-face"];

export function ModelChoice({ settings, change }: Editing): ReactNode {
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

export function CueChoice({ settings, change, cues }: Editing & Pick<Stock, "cues">): ReactNode {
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

export function RecipeChoice({ settings, change }: Editing): ReactNode {
  return (
    <Columns minWidth={220}>
      {settings.architectures.some(followsPreset) && (
        <>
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
        </>
      )}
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
export function defaultCues(cues: Stock["cues"]): string[] {
  const occurring = cues.filter(({ present }) => present > 0).map(({ id }) => id);
  const usual = occurring.filter((id) => USUAL_CUES.includes(id));
  return usual.length > 0 ? usual : occurring;
}
