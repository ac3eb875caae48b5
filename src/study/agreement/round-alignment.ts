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

const numberOf = (row: Row): number => row.observation.number;
const timeOf = (row: Row): number => row.atMs;

/**
 * Pairs two observers' coded rows of one round, each in number order, one to one and always on the same student.
 * Rows pair by number. Where one tablet's count slips, the pairing follows the slip from the last pair on, so the
 * tablets' clocks need not agree.
 */
export function alignRows<Item extends Row>(first: readonly Item[], second: readonly Item[]): [Item, Item][] {
  const ofStudent = group(second, (row) => row.participant);
  // Under half the way round the class, so that a look is never paired with the same student's next turn.
  const halfLapMs = revisit(ofStudent, timeOf) / 2;
  const withinMs = Math.min(SAME_MOMENT_MS, halfLapMs);
  const withinRows = Math.min(LARGEST_SLIP + 1, revisit(ofStudent, numberOf) / 2);
  const studentAt = new Map(first.map((row) => [numberOf(row), row.participant]));

  const matched: [Item, Item][] = [];
  let last = { number: 0, slip: 0, offsetMs: 0 };
  const nearest = (
    row: Item,
    position: (row: Row) => number,
    wanted: number,
    within: number,
  ): Item | undefined => {
    const looks = ofStudent.get(row.participant) ?? [];
    const look =
      looks[bisector(position).center(looks, wanted, bisector(numberOf).right(looks, last.number))];
    return look && Math.abs(position(look) - wanted) < within ? look : undefined;
  };
  const byNumber = (row: Item, within: number): Item | undefined =>
    nearest(row, numberOf, numberOf(row) + last.slip, within);

  // Taken on trust, a clock that is one lap of the class out would pair the whole round a lap apart.
  const opening = first.find((row) => byNumber(row, withinRows));
  if (opening) last.offsetMs = (byNumber(opening, withinRows) ?? opening).atMs - opening.atMs;

  for (const row of first) {
    const expectedMs = row.atMs + last.offsetMs;
    const slipped = byNumber(row, withinRows);
    const partner =
      byNumber(row, 1) ??
      nearest(row, timeOf, expectedMs, withinMs) ??
      (slipped && Math.abs(slipped.atMs - expectedMs) <= halfLapMs ? slipped : undefined);
    if (!partner) continue;
    const theirs = numberOf(partner);
    // A row on the wrong student must not take the partner of a later row that is in step.
    if (theirs - last.slip > numberOf(row) && studentAt.get(theirs - last.slip) === row.participant) continue;
    matched.push([row, partner]);
    last = { number: theirs, slip: theirs - numberOf(row), offsetMs: partner.atMs - row.atMs };
  }
  return matched;
}

/** The usual gap between two looks at one student. */
function revisit<Item>(ofStudent: Map<string, Item[]>, position: (row: Item) => number): number {
  const gaps = [...ofStudent.values()].flatMap((looks) => pairs(looks, (a, b) => position(b) - position(a)));
  return median(gaps) ?? Infinity;
}
