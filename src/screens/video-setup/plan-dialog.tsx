import { type ReactNode, useState } from "react";
import { refreshed } from "../../store/query-client";
import type { AssignmentPlan } from "../../study/records/assignment";
import type { Coder } from "../../study/records/coder";
import { Dialog } from "../../ui/dialog";
import { Checkbox, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Columns, Muted } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { inSetupWorker, useAuthorship } from "./setup-tasks";
import styles from "./video-setup.module.css";

/** Who codes, and how much is coded twice. */
export function PlanDialog(props: {
  coders: Coder[];
  plan: AssignmentPlan | null;
  onClose: () => void;
}): ReactNode {
  const { coders, plan, onClose } = props;
  const authorship = useAuthorship();
  const [chosen, setChosen] = useState(() => plan?.coders ?? coders.map(({ id }) => id));
  const [share, setShare] = useState(String(Math.round((plan?.doubleShare ?? 0.25) * 100)));
  const [seed, setSeed] = useState(() => String(plan?.seed ?? 1 + Math.floor(Math.random() * 99_999)));
  const assign = async (): Promise<void> => {
    const next = { coders: chosen.toSorted(), doubleShare: Number(share) / 100, seed: Number(seed) };
    await inSetupWorker((api) => api.assign(authorship, next));
    await refreshed();
    onClose();
  };
  const whole = { type: "number", required: true, min: 0, step: 1 };
  return (
    <Dialog title="Assign trials" onClose={onClose}>
      <Form action="Assign" onSubmit={assign} onCancel={onClose} isDisabled={chosen.length === 0}>
        <Muted>
          Each coder gets an even share, spread over all participants. Work that has begun stays with its
          coder.
        </Muted>
        <fieldset className={styles.group}>
          <legend>Who codes</legend>
          {coders.map(({ id, name }) => (
            <Checkbox
              key={id}
              label={name}
              value={chosen.includes(id)}
              onChange={(isOn) => setChosen(isOn ? [...chosen, id] : chosen.filter((other) => other !== id))}
            />
          ))}
        </fieldset>
        <Columns minWidth={180}>
          <TextField
            label="Double-coded (%)"
            hint="Of each participant's trials, rounded up."
            {...whole}
            max={100}
            value={share}
            onChange={setShare}
          />
          <TextField
            label="Seed"
            hint="The same seed gives the same assignment."
            {...whole}
            max={2 ** 31}
            value={seed}
            onChange={setSeed}
          />
        </Columns>
        {chosen.length === 1 && Number(share) > 0 && (
          <Notice tone="warning">With one coder, no trial can be double-coded.</Notice>
        )}
      </Form>
    </Dialog>
  );
}
