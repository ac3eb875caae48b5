import { type ReactNode, useState } from "react";
import { Dialog } from "../../../ui/dialog";
import { Checkbox, TextField } from "../../../ui/fields";
import { Form } from "../../../ui/form";
import { Muted } from "../../../ui/layout";
import type { Extras } from "./bundle-packing";

const SHORTEST_PASSPHRASE = 12;

interface ExtrasProps {
  title: string;
  /** Which of the two can go in. They start ticked. */
  offers: Omit<Extras, "passphrase">;
  onExport: (extras: Extras) => void;
  onClose: () => void;
}

/** Asks what else goes into a bundle, and for the passphrase that it then needs. */
export function BundleExtrasDialog({ title, offers, onExport, onClose }: ExtrasProps): ReactNode {
  const [chosen, setChosen] = useState(offers);
  const [passphrase, setPassphrase] = useState("");
  const [again, setAgain] = useState("");
  const submit = (): void => {
    if (passphrase.length < SHORTEST_PASSPHRASE) {
      throw new Error(
        `A passphrase needs at least ${SHORTEST_PASSPHRASE} characters. Four unrelated words make a good one.`,
      );
    }
    if (passphrase !== again) throw new Error("The two passphrases differ.");
    onExport({ ...chosen, passphrase });
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        action="Export encrypted"
        onSubmit={submit}
        onCancel={onClose}
        isDisabled={!chosen.names && !chosen.videos}
      >
        {offers.names && offers.videos && (
          <div>
            <Checkbox
              label="Names, logins, file names and the study key"
              value={chosen.names}
              onChange={(names) => setChosen({ ...chosen, names })}
            />
            <Checkbox
              label="Videos"
              value={chosen.videos}
              onChange={(videos) => setChosen({ ...chosen, videos })}
            />
          </div>
        )}
        <TextField label="Passphrase" type="password" value={passphrase} onChange={setPassphrase} />
        <TextField label="Passphrase again" type="password" value={again} onChange={setAgain} />
        <Muted>
          Nobody can open the bundle without it, and nobody can recover it. Never send it along with the file.
        </Muted>
      </Form>
    </Dialog>
  );
}
