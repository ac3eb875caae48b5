import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({
  /** The Cohen's kappa that each dimension must reach. */
  criterion: z.number().min(0).max(1),
  /** The fewest pairs on which a qualification round is judged. */
  minimumPairs: z.int().positive(),
  /** Whether a pair with a `?` is left out of kappa, or `?` counts as a code. */
  unsure: z.enum(["leave-out", "count"]),
  /** How far apart two observations of a student may start and still match, in lessons coded without pairing. */
  matchWithinMs: z.number().positive(),
});

export type AgreementSettings = z.infer<typeof schema>;

export const DEFAULT_AGREEMENT_SETTINGS: AgreementSettings = {
  criterion: 0.6,
  minimumPairs: 60,
  unsure: "leave-out",
  matchWithinMs: 20_000,
};

export const agreementSettingsKind = new RecordKind({
  name: "agreement-settings",
  version: 1,
  reach: "shared",
  schema,
  key: () => [],
});
