import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { commit } from "../../store/commit";
import { randomId } from "../../study/ids";
import { newStudy } from "../../study/new-study";
import { newCoder } from "../../study/records/coder";
import type { Study } from "../../study/records/study";
import { adoptKey, newKey } from "../../study/study-key";
import { Dialog } from "../../ui/dialog";
import { RadioGroup, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { CODER_NAME_HINT } from "../common/coder-form";
import { pickCoder } from "../common/picked-coder";
import { STUDY_KINDS } from "./study-kinds";

const KIND_OPTIONS = (["classroom", "video"] as const).map((value) => ({
  value,
  label: STUDY_KINDS[value].name,
  hint: STUDY_KINDS[value].summary,
}));

export function NewStudyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [kind, setKind] = useState<Study["kind"]>("classroom");
  const [title, setTitle] = useState("");
  const [name, setName] = useState("");
  const create = async (): Promise<void> => {
    const study = { id: randomId(), kind, title: title.trim(), simulated: false };
    const lead = newCoder(name, "lead");
    await commit({ study: study.id, author: lead.id }, [...newStudy(study, lead), ...adoptKey(newKey())]);
    pickCoder(study.id, lead.id);
    await navigate({ to: "/study/$studyId/setup", params: { studyId: study.id } });
  };
  return (
    <Dialog title="New study" onClose={onClose}>
      <Form
        action="Create study"
        onSubmit={create}
        onCancel={onClose}
        isDisabled={!title.trim() || !name.trim()}
      >
        <RadioGroup label="Kind of study" options={KIND_OPTIONS} value={kind} onChange={setKind} />
        <TextField label="Study title" value={title} onChange={setTitle} maxLength={120} />
        <TextField label="Your name" hint={CODER_NAME_HINT} value={name} onChange={setName} maxLength={40} />
      </Form>
    </Dialog>
  );
}
