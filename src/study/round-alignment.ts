import { bisector, group, median, pairs } from "d3-array";

interface Row {
  participant: string;
  atMs: number;
  observation: { number: number };
}

/** The length of one BROMP observation: two looks further apart than this did not see the same moment. */
const SAME_MOMENT_MS = 20_000;
/** How far one slip can move a tablet's count. */
const LARGEST_SLIP = 2;

const byNumber = bisector((row: Row) => row.observation.number);
const byTime = bisector((row: Row) => row.atMs);

/**
 * Pairs two observers' coded rows of one round, each in number order, one to one and always on the same student.
 * Rows pair by number. Where one tablet's count slips, the pairing follows the slip from the last pair on, so only
 * differences between clocks and numbers matter, never the clocks themselves.
 */
export function alignRows<Item extends Row>(first: readonly Item[], second: readonly Item[]): [Item, Item][] {
  const ofStudent = group(second, (row) => row.participant);
  // Under half the way round the class, so that a look is never paired with the same student's next turn.
  const withinMs = Math.min(SAME_MOMENT_MS, revisit(ofStudent, (row) => row.atMs) / 2);
  const withinRows = Math.min(LARGEST_SLIP + 1, revisit(ofStudent, (row) => row.observation.number) / 2);

  const studentAt = new Map(first.map((row) => [row.observation.number, row.participant]));
  const matched: [Item, Item][] = [];
  let last = { number: 0, slip: 0, offsetMs: 0 };
  for (const row of first) {
    const looks = ofStudent.get(row.participant) ?? [];
    const from = byNumber.right(looks, last.number);
    const numbered = (number: number, within: number): Item | undefined => {
      const nearest = looks[byNumber.center(looks, number, from)];
      return nearest && Math.abs(nearest.observation.number - number) < within ? nearest : undefined;
    };
    const timed = (atMs: number): Item | undefined => {
      const nearest = looks[byTime.center(looks, atMs, from)];
      return nearest && Math.abs(nearest.atMs - atMs) < withinMs ? nearest : undefined;
    };
    const { number } = row.observation;
    const partner =
      numbered(number + last.slip, 1) ??
      timed(row.atMs + last.offsetMs) ??
      numbered(number + last.slip, withinRows);
    if (!partner) continue;
    const theirs = partner.observation.number;
    // A row on the wrong student must not take the partner of a later row that is in step.
    if (theirs - last.slip > number && studentAt.get(theirs - last.slip) === row.participant) continue;
    matched.push([row, partner]);
    last = { number: theirs, slip: theirs - number, offsetMs: partner.atMs - row.atMs };
  }
  return matched;
}

/** The usual gap between two looks at one student. */
function revisit<Item>(ofStudent: Map<string, Item[]>, position: (row: Item) => number): number {
  const gaps = [...ofStudent.values()].flatMap((looks) => pairs(looks, (a, b) => position(b) - position(a)));
  return median(gaps) ?? Infinity;
}
