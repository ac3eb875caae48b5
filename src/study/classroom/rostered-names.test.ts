import { expect, test } from "vitest";
import { derivedCode } from "../child-codes";
import { newParticipant } from "../records/participant";
import { newClass } from "../records/school-class";
import { rosteredFinder } from "./rostered-names";

const classes = ["7A", "7B"].map(newClass);
const child = newParticipant(derivedCode("secret", classes[0].id, "student alpha", ""));
const other = newParticipant(derivedCode("secret", classes[0].id, "student beta", ""));

function found({ seatedIn, name }) {
  const seat = (participant, { id }) => ({
    classId: id,
    participant: participant.id,
    label: "1",
    position: 1,
  });
  return rosteredFinder({
    keyring: { study: "s", keys: [], held: [{ check: "", secret: "secret" }] },
    participants: [child, other],
    identities: name ? [{ participant: child.id, name, login: "" }] : [],
    classes,
    everSeated: [seat(other, classes[0]), ...(seatedIn ? [seat(child, seatedIn)] : [])],
  })("Alpha, Student");
}

test("a name finds a child who is nameless here, renamed, or erased", () => {
  for (const state of [{ seatedIn: classes[0] }, { seatedIn: classes[0], name: "Student A" }, {}])
    expect(found(state)).toEqual([child]);
});

test("a code that matches only by way of another class is chance", () => {
  expect(found({ seatedIn: classes[1] })).toEqual([]);
});
