import { expect, test } from "vitest";
import { commit } from "../../store/commit";
import { readLines } from "../../store/reads";
import { SETUP_ENTITIES } from "../../study/classroom/classroom-setup";
import { agreementSettingsKind, DEFAULT_AGREEMENT_SETTINGS } from "../../study/records/agreement-settings";

test("a set-up carries the lead's criterion, so that tablets judge a round by it", async () => {
  const settings = { ...DEFAULT_AGREEMENT_SETTINGS, criterion: 0.8 };
  await commit({ study: "s", author: null }, [agreementSettingsKind.put(settings)]);
  expect((await readLines("s", SETUP_ENTITIES)).map((line) => JSON.parse(line).body)).toEqual([settings]);
});
