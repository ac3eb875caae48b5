import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { candidateKind, modelKind } from "../../study/records/model";
import type { Architecture } from "../../study/records/training-run";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { useCommit, useRecord, useRecords } from "../common/session";

/** Draws nothing for a model that cannot be run on a clip, or that another device trained. */
export function SaveModel({ run, architecture }: { run: string; architecture: Architecture }): ReactNode {
  const commit = useCommit();
  const model = useRecord(candidateKind, run, architecture)?.body.model;
  const saved = useRecords(modelKind);
  const [suggested] = useState(`${model?.name} ${saved.length + 1}`);
  const [name, setName] = useState(suggested);
  if (!model) return null;
  if (saved.some(({ body }) => body.id === model.id)) {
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
      title="Use this model"
      description={`Save the model of seed ${model.card.seed} to run it on clips or export it. It then goes into the study's bundles.`}
    >
      <Form
        action="Save model"
        onSubmit={() => commit([modelKind.put({ ...model, name: name.trim() || suggested })])}
      >
        <TextField label="Model name" value={name} onChange={setName} />
      </Form>
    </Card>
  );
}
