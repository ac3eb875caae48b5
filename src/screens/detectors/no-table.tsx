import type { ReactNode } from "react";
import { LinkButton } from "../../ui/button";
import { EmptyState } from "../../ui/layout";

export function NoTable(): ReactNode {
  const action = (
    <LinkButton variant="primary" to="." search={{ section: "inputs" }}>
      Add inputs
    </LinkButton>
  );
  return (
    <EmptyState title="Nothing to learn from yet" action={action}>
      A detector learns from observations that are joined to logs or posture, or from a ready-made feature
      table.
    </EmptyState>
  );
}
