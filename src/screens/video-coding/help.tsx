import type { ReactNode } from "react";
import type { Codebook, Pass } from "../../study/records/codebook";
import { cuesOf } from "../../study/video/two-pass";
import { Dialog } from "../../ui/dialog";
import { Columns, Stack } from "../../ui/layout";
import { CueExamples } from "../common/video/cue-examples";
import { KEY_HELP } from "./coding-keys";
import styles from "./sheet.module.css";

export function Help(props: { codebook: Codebook; pass: Pass; onClose: () => void }): ReactNode {
  const { codebook, pass, onClose } = props;
  return (
    <Dialog title="Definitions and keys" wide onClose={onClose}>
      <Columns>
        <Stack>
          <h3>Cues</h3>
          <dl className={styles.keys}>
            {cuesOf(codebook, pass).map((cue) => (
              <Entry key={cue.id} keys={[cue.key.toUpperCase()]}>
                <b>{cue.name}.</b> {cue.definition} <CueExamples cue={cue} />
              </Entry>
            ))}
          </dl>
          <h3>{codebook.label.name}</h3>
          <dl className={styles.keys}>
            {codebook.label.levels.map((level, index) => (
              <Entry key={level.id} keys={[String(index + 1)]}>
                <b>{level.name}.</b> {level.definition}
              </Entry>
            ))}
          </dl>
        </Stack>
        <Stack>
          {KEY_HELP.map(({ title, keys }) => (
            <Stack key={title}>
              <h3>{title}</h3>
              <dl className={styles.keys}>
                {keys.map(([names, action]) => (
                  <Entry key={action} keys={names}>
                    {action}
                  </Entry>
                ))}
              </dl>
            </Stack>
          ))}
        </Stack>
      </Columns>
    </Dialog>
  );
}

function Entry({ keys, children }: { keys: string[]; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>
        {keys.map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </dt>
      <dd>{children}</dd>
    </>
  );
}
