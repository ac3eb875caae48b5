import { expect, test } from "vitest";
import { CONSENT_LEVELS, newParticipant, type Participant } from "../records/participant";
import { recordingRefusal, withConsent } from "./recording-consent";

const give = (
  code: string,
  consent: Participant["consent"],
  stored?: Participant,
  isWideningConfirmed = false,
) => withConsent({ code, consent, isWideningConfirmed }, stored, new Set(["p09"]));

test("a stated consent narrows freely, and widens only when confirmed", () => {
  for (const [from, before] of CONSENT_LEVELS.entries()) {
    const stored = { ...give("P01", before), attributes: { age: "4" } };
    for (const [to, consent] of CONSENT_LEVELS.entries()) {
      expect(give("p01", consent, stored, to > from)).toEqual({ ...stored, consent });
      if (to > from) expect(() => give("P01", consent, stored)).toThrow("wider than the consent on record");
    }
  }
});

test("an assumed consent allows no recording until it is stated", () => {
  const assumed = { ...newParticipant("P01"), provisional: true } as const;
  expect(recordingRefusal(assumed)).toMatch("Record the consent");
  expect(give("P01", "public", assumed)).not.toHaveProperty("provisional");
  expect(recordingRefusal(give("P01", "private", assumed))).toBeNull();
  expect(recordingRefusal(give("P01", "none", assumed))).toMatch("no consent");
});

test("a name, a birthdate and a withdrawn code are refused", () => {
  for (const code of ["Emma", "emma4", "20190304"]) expect(() => give(code, "private")).toThrow("study code");
  expect(() => give(" P09", "private")).toThrow("withdrawn");
});
