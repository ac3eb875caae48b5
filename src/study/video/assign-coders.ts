import { group, least, range, sum } from "d3-array";
import type { Assignment, AssignmentPlan } from "../records/assignment";
import type { Trial } from "../records/trial";
import { shuffled } from "../shuffle";
import { codersByTrial } from "./queue";

interface Work {
  coder: string;
  trial: string;
}

export interface AssignmentSources {
  /** The trials to share out. */
  trials: readonly Pick<Trial, "id" | "participant">[];
  previous: readonly Assignment[];
  /** Work that stays with its coder, whether or not they are in the plan. */
  begun: readonly Work[];
  /** Coders who have a work package. What they have begun cannot be seen from here, so they keep all they had. */
  away: ReadonlySet<string>;
  /** Trials that a coder got for qualification, where their labels would not count. */
  gold: readonly Work[];
  /** Trials that a coder has looked at, where their labels would not count for reliability. */
  looks: readonly Work[];
}

interface Seat {
  trial: string;
  coders: string[];
}

/**
 * Shares trials out evenly, spreads each participant's over the coders, and gives a seeded share of each
 * participant's, rounded up, a second coder. The result depends on the seed, never on the order of the input.
 */
export function assignCoders(plan: AssignmentPlan, sources: AssignmentSources): Assignment[] {
  const seed = String(plan.seed);
  const coders = shuffled(
    plan.coders.map((id) => ({ id })),
    seed,
  ).map(({ id }) => id);
  const keptOn = keptCoders(plan, sources);
  const children = [...group(sources.trials, (trial) => trial.participant)].map(([id, trials]) => ({
    id,
    trials,
  }));
  const assignments = shuffled(children, seed).map(({ id, trials }) => ({
    participant: id,
    trials: shuffled(trials, seed).map((trial): Seat => ({ trial: trial.id, coders: keptOn(trial.id) })),
  }));

  const isQualifying = includes(sources.gold);
  const hasLooked = includes(sources.looks);
  const freeFor = ({ trial, coders: seated }: Seat): string[] =>
    coders.filter(
      (coder) =>
        !seated.includes(coder) &&
        !isQualifying(coder, trial) &&
        !(seated.length > 0 && hasLooked(coder, trial)),
    );
  const seats = assignments.flatMap(({ trials }) => trials);
  const unseated = seats.filter((seat) => seat.coders.length === 0);
  deal(unseated, seats, coders, freeFor);
  const checked = new Map<string, number>();
  const toDouble = assignments.flatMap(({ trials }) => {
    // 0.07 * 100 is a little over 7.
    const wanted = Math.ceil(plan.doubleShare * trials.length - 1e-9);
    const doubled = trials.filter((seat) => seat.coders.length > 1).length;
    const single = trials.filter((seat) => seat.coders.length === 1 && freeFor(seat).length > 0);
    const piles = [
      ...group(single, (seat) => (hasLooked(seat.coders[0] ?? "", seat.trial) ? null : seat.coders[0])),
    ];
    // Each primary coder is checked as often as the next. A trial that its coder has looked at is the last resort.
    return range(wanted - doubled).flatMap(() => {
      const left = piles.filter(([, pile]) => pile.length > 0);
      const [primary, pile] = least(left, ([coder]) => (coder ? (checked.get(coder) ?? 0) : Infinity)) ?? [];
      if (primary) checked.set(primary, (checked.get(primary) ?? 0) + 1);
      return pile?.pop() ?? [];
    });
  });
  deal(toDouble, seats, coders, freeFor);

  // A trial that is excluded for now has the same primary coder if it comes back.
  const shared = new Set(sources.trials.map(({ id }) => id));
  const resting = new Map(
    sources.previous.map((it) => [it.participant, it.trials.filter(({ trial }) => !shared.has(trial))]),
  );
  return assignments.map(({ participant, trials }) => ({
    participant,
    trials: [...trials.filter((seat) => seat.coders.length > 0), ...(resting.get(participant) ?? [])],
  }));
}

function includes(work: readonly Work[]): (coder: string, trial: string) => boolean {
  const byTrial = group(
    work,
    ({ trial }) => trial,
    ({ coder }) => coder,
  );
  return (coder, trial) => byTrial.get(trial)?.has(coder) ?? false;
}

/** For a trial, the coders who keep it, in their earlier order so that its primary coder stays first. */
function keptCoders(
  plan: AssignmentPlan,
  { previous, begun, away, gold }: AssignmentSources,
): (trial: string) => string[] {
  const before = codersByTrial(previous);
  const isQualifying = includes(gold);
  const begunOn = group(
    begun.filter(({ coder, trial }) => !isQualifying(coder, trial)),
    (work) => work.trial,
  );
  return (trial) => {
    const working = (begunOn.get(trial) ?? []).map((work) => work.coder).sort();
    const earlier = before.get(trial) ?? [];
    const isUnderWay = working.length > 0 || earlier.some((coder) => away.has(coder));
    const staying = earlier.filter(
      (coder) => working.includes(coder) || (isUnderWay && plan.coders.includes(coder)),
    );
    return [...new Set([...staying, ...working])];
  };
}

/**
 * Adds one coder to each open seat. Each works through their quota at the same pace, so that someone with much to
 * catch up on still gets some of every participant, not all of the first few.
 */
function deal(open: Seat[], all: Seat[], coders: string[], freeFor: (seat: Seat) => string[]): void {
  const quotas = quotasFor(
    open.length,
    coders.map((coder) => sum(all, (seat) => Number(seat.coders.includes(coder)))),
  );
  const hands = new Map(
    coders.map((coder, index) => [
      coder,
      { quota: quotas[index] ?? 0, dealt: 0, beside: new Map<string, number>() },
    ]),
  );
  for (const seat of open) {
    const partner = seat.coders[0] ?? "";
    const cost = (coder: string): number => {
      const { quota = 0, dealt = 0, beside } = hands.get(coder) ?? {};
      // Pairings count too, so that every coder is compared with every other.
      return dealt < quota ? (dealt + (beside?.get(partner) ?? 0)) / (2 * quota) : 1 + dealt - quota;
    };
    const coder = least(freeFor(seat), cost);
    const hand = hands.get(coder ?? "");
    if (!coder || !hand) continue;
    hand.dealt++;
    hand.beside.set(partner, (hand.beside.get(partner) ?? 0) + 1);
    seat.coders.push(coder);
  }
}

/** How many of `count` new trials each coder takes, so that their loads end as level as they can. */
function quotasFor(count: number, loads: number[]): number[] {
  const hands = loads.map((load) => ({ load, quota: 0 }));
  for (let dealt = 0; dealt < count; dealt++) {
    const lightest = least(hands, ({ load, quota }) => load + quota);
    if (lightest) lightest.quota++;
  }
  return hands.map(({ quota }) => quota);
}
