import { expect, test } from "vitest";
import { packFace } from "./face";
import { HandMeasurer } from "./frame-measurers";

const face = packFace((index) => [index, (index * index) % 97, 0]);
const hand = Array.from({ length: 21 }, () => [0, 0, 0]);

/** A letter for each frame: "h" has a hand, "f" only a face, and "-" neither. */
async function measure(script) {
  const looks = [];
  const hands = new HandMeasurer({
    hands: async ({ step }) => (looks.push(step), script[step] === "h" ? [hand] : []),
  });
  const seen = [];
  for (const [step, letter] of [...script, "-"].entries()) {
    const measured = await hands.add(letter === "-" ? null : { frame: { step, width: 9, height: 9 }, face });
    seen.push(measured ? "fh"[measured.measures.handSeen] : "-");
  }
  return { seen: seen.slice(1).join(""), looks };
}

test("every other frame is skipped while there is no hand, and the first with one is still found", async () => {
  expect(await measure("fffhhf")).toEqual({ seen: "fffhhf", looks: [0, 2, 4, 3, 5] });
});

test("a skipped frame is looked at where the face is then lost, or the frames end", async () => {
  expect(await measure("fh-fh")).toEqual({ seen: "fh-fh", looks: [0, 1, 3, 4] });
});
