import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { type Model, modelKind } from "../../study/records/model";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { useCommit } from "../common/session";

interface SaveModelProps {
  model: Omit<Model, "name">;
  isSaved: boolean;
  suggestedName: string;
}

export function SaveModel({ model, isSaved, suggestedName }: SaveModelProps): ReactNode {
  const commit = useCommit();
  const [name, setName] = useState(suggestedName);
  if (isSaved) {
    return (
      <Notice tone="success">
        The model is saved.{" "}
        <Link to="." search={{ section: "saved" }}>
          Run it on a clip
        </Link>
      </Notice>
    );
  }
  return (
    <Card
      title="Trained, not yet saved"
      description="A saved model is part of the study, and goes into its bundles."
    >
      <Form
        action="Save model"
        onSubmit={() => commit([modelKind.put({ ...model, name: name.trim() || suggestedName })])}
      >
        <TextField label="Model name" value={name} onChange={setName} />
      </Form>
    </Card>
  );
}
