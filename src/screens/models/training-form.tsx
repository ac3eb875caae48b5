import { type ReactNode, useState } from "react";
import type { Backend } from "../../learn/backend";
import { Checkbox, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns } from "../../ui/layout";
import { useBackendChoice } from "./backend-choice";
import type { LabelCounts } from "./label-counts.worker";
import type { TrainingSettings } from "./model-training";
import styles from "./models.module.css";

interface TrainingFormProps {
  cues: LabelCounts["cues"];
  isBusy: boolean;
  onTrain: (settings: TrainingSettings, backend: Backend) => void;
}

/** The five that the uncertainty protocol's own ensemble learns. */
const USUAL_CUES = ["delay", "eyebrow-raise", "eyebrow-scrunch", "look-to-adult", "hand-on-face"];

export function TrainingForm({ cues, isBusy, onTrain }: TrainingFormProps): ReactNode {
  const [chosen, setChosen] = useState(() => defaultCues(cues));
  const [epochs, setEpochs] = useState("30");
  const [seed, setSeed] = useState("1");
  const { backend, field } = useBackendChoice();
  const train = (): void => {
    if (chosen.length === 0) throw new Error("Choose at least one cue for the model to learn.");
    onTrain({ cues: chosen, epochs: Number(epochs), seed: Number(seed) }, backend);
  };
  return (
    <Form action="Train" onSubmit={train} isDisabled={isBusy}>
      <fieldset className={styles.cues}>
        <legend>Cues to learn</legend>
        {cues.map(({ id, name, coded, present }) => (
          <Checkbox
            key={id}
            label={name}
            hint={
              coded > 0 ? `in ${present.toLocaleString("en")} of ${coded.toLocaleString("en")}` : "not coded"
            }
            value={chosen.includes(id)}
            onChange={(isChosen) =>
              setChosen(isChosen ? [...chosen, id] : chosen.filter((cue) => cue !== id))
            }
          />
        ))}
      </fieldset>
      <Columns minWidth={260}>
        <TextField
          label="Epochs"
          hint="Times through the training trials."
          type="number"
          required
          min={1}
          max={500}
          value={epochs}
          onChange={setEpochs}
        />
        <TextField
          label="Seed"
          hint="Decides the split and the starting weights."
          type="number"
          required
          min={0}
          max={999_999}
          value={seed}
          onChange={setSeed}
        />
        {field}
      </Columns>
    </Form>
  );
}

/** The usual cues that occur or, in a codebook of the lab's own, all that do. */
function defaultCues(cues: LabelCounts["cues"]): string[] {
  const occurring = cues.filter(({ present }) => present > 0).map(({ id }) => id);
  const usual = occurring.filter((id) => USUAL_CUES.includes(id));
  return usual.length > 0 ? usual : occurring;
}
