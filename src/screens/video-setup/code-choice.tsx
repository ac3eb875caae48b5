import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { derivedCode, looksLikeCode } from "../../study/child-codes";
import { naturalKey, randomId } from "../../study/ids";
import { RadioGroup } from "../../ui/fields";
import { useSession } from "../common/session";
import { codesQuery } from "./stock";

export interface CodeChoice {
  /** Set where new participants get derived codes. */
  salt: string | null;
  codeFor: (text: string) => string;
  /** The question, where any participant is new. */
  field: ReactNode;
}

/** Whether what the lab calls its participants may be shared. Unless all of it looks like codes, the default is no. */
export function useCodeChoice(texts: readonly string[], areCodes = false): CodeChoice {
  const codes = useSuspenseQuery(codesQuery(useSession().study.id)).data;
  const [salt] = useState(() => randomId() + randomId());
  const fresh = useMemo(
    () => [...new Set(texts)].filter((text) => text && !codes.has(naturalKey(text))),
    [texts, codes],
  );
  const doubtful = areCodes ? undefined : fresh.find((text) => !looksLikeCode(text));
  // An answer holds for the example that it was given on: a changed pattern may turn codes into names.
  const example = doubtful ?? fresh[0];
  const [answer, setAnswer] = useState<{ example?: string; value: "keep" | "derive" } | null>(null);
  const value = answer && answer.example === example ? answer.value : doubtful ? "derive" : "keep";
  return {
    salt: value === "derive" ? salt : null,
    codeFor: (text) =>
      codes.get(naturalKey(text)) ?? (value === "derive" ? derivedCode(salt, naturalKey(text)) : text),
    field: example && (
      <RadioGroup
        label="Study codes are shared with every coder and appear in exports"
        value={value}
        onChange={(chosen) => setAnswer({ example, value: chosen })}
        options={[
          {
            value: "keep",
            label: `Use “${example}” as the study code`,
            hint: "Only if it is not a name or a birthdate.",
          },
          {
            value: "derive",
            label: `Replace it with a code such as ${derivedCode(salt, naturalKey(example))}`,
            hint: "What it stands for is kept on this device alone.",
          },
        ]}
      />
    ),
  };
}
