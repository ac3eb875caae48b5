import { useSuspenseQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../store/queries";
import { Button, LinkButton } from "../../ui/button";
import { EmptyState, Muted, Row } from "../../ui/layout";
import { useSession } from "../common/session";
import { GOLD_KINDS, readGoldStandings } from "./gold-attempts";
import { GoldSetCard } from "./gold-set-card";
import { NewGoldSet } from "./new-gold-set";

/** A lead sees every set and coder. A coder sees only their own attempts. */
export function GoldSets(): ReactNode {
  const { study, coder } = useSession();
  const all = useSuspenseQuery(
    studyQuery(study.id, ["gold"], GOLD_KINDS, () => readGoldStandings(study.id)),
  ).data;
  const [isAdding, setAdding] = useState(false);
  const isLead = coder.role === "lead";
  const standings = isLead
    ? all
    : all
        .map((standing) => ({
          ...standing,
          attempts: standing.attempts.filter((attempt) => attempt.coder === coder.id),
        }))
        .filter(({ attempts }) => attempts.length > 0);
  const add = isLead && (
    <Button variant="primary" onPress={() => setAdding(true)}>
      <Plus aria-hidden /> New gold set
    </Button>
  );
  const toCoding = (
    <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
      Go to coding
    </LinkButton>
  );
  return (
    <>
      {standings.length > 0 ? (
        <Row justify="space-between">
          <Muted>
            Gold trials come first in a coder's queue. Codes given for them count neither for reliability nor
            for final labels.
          </Muted>
          {add}
        </Row>
      ) : (
        <EmptyState
          title={isLead ? "No gold set yet" : "You have no gold set to code"}
          action={add || toCoding}
        >
          A gold set is a few trials with known answers. New coders code them first, and get a score and
          feedback.
          {!isLead && " A lead can enter you for one."}
        </EmptyState>
      )}
      {standings.map((standing) => (
        <GoldSetCard key={standing.set.id} {...standing} />
      ))}
      {isAdding && <NewGoldSet taken={all} onClose={() => setAdding(false)} />}
    </>
  );
}
