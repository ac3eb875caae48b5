import { range } from "d3-array";
import { type Coder, coderKind, newCoder } from "../src/study/records/coder";
import { chooseFiles, upload } from "./support/bundles";
import { drawnClips } from "./support/drawn-clips";
import { finishedLabels, modelStudy, shownProbabilities, tableCells } from "./support/model-study";
import { LEAD, seedStudy } from "./support/seed";
import { chooseSettings } from "./support/simulated-study";
import { openTab, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const [BB, CC] = [newCoder("BB", "coder"), newCoder("CC", "coder")];

test("with no clips, or too few coded children, the tab says what to do next @models", async ({ page }) => {
  await seedStudy(page, "video", [], { id: "empty" });
  await openTab(page, "Models");
  await expect(page.getByRole("link", { name: "Add clips" })).toBeVisible();
  await openTab(page, "Models", "Saved models");
  await expect(page.getByRole("link", { name: "Train a model" })).toBeVisible();

  const [clip] = await drawnClips(page, [{ name: "1", character: 0, seed: 0, cues: [] }]);
  const clips = ["P1", "P2", "P3"].map((child) => ({ ...clip!, child, isMissing: true }));
  await modelStudy(page, clips, (trials) =>
    trials.slice(1).flatMap((trial) => finishedLabels(LEAD, trial, [], "uncertain")),
  );
  await expect(page.getByText(/at least 3 children. This study has them from 2/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Train" })).toBeHidden();
});

test("a model learnt from drawn children judges new ones, and keeps coders blind @models", async ({
  page,
}) => {
  test.setTimeout(240_000);
  await page.goto("./");
  const plans = range(14).map((seed) => ({
    name: `T${(seed % 2) + 1}`,
    character: seed >> 1,
    seed,
    cues: seed % 2 ? ["eyebrow-raise", "hand-on-face"] : [],
  }));
  const files = await drawnClips(page, plans);
  const clips = files
    .slice(0, 12)
    .map((file, index) => ({ ...file, child: `P${plans[index]!.character + 1}` }));
  await modelStudy(page, clips, (trials) => {
    const label = (coder: Coder, index: number) =>
      finishedLabels(coder, trials[index]!, plans[index]!.cues, index % 2 ? "uncertain" : "not-uncertain");
    return [
      coderKind.put(BB),
      coderKind.put(CC),
      ...range(12).flatMap((index) => label(BB, index)),
      ...label(CC, 3),
    ];
  });

  await test.step("one button extracts and trains on wasm", async () => {
    await chooseSettings(page, { Repeats: 1 });
    await expect(page.getByRole("checkbox", { name: "Hand on face in 6 of 12" })).toBeChecked();
    await page.getByLabel("Compute on").selectOption("wasm");
    await page.getByRole("checkbox", { name: "Smile" }).check();
    await page.getByRole("button", { name: "Train", exact: true }).click();
    await expect(page.getByRole("alert")).toContainText("Smile is present in no trial", { timeout: 100_000 });
    await page.getByRole("checkbox", { name: "Smile" }).uncheck();
    await page.getByRole("button", { name: "Train", exact: true }).click();
    const [macroF1] = await tableCells(page, "Test scores");
    expect(macroF1).toEqual(["Macro F1", "1.00", "0.33"]);
    await expect(page.getByText("The test set: 2 trials from 1 child.")).toBeVisible();
    await expect(page.getByText("The test set is small")).toBeVisible();
    await expect(page.getByText("Trained on WebAssembly")).toBeVisible();
    await expect(page.getByText("validated on 2 trials from 1 child")).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Save model" }).click();
    await page.getByRole("link", { name: "Run it on a clip" }).click();
  });

  await test.step("a lead sees a prediction only once their look is on record", async () => {
    await page.getByLabel("Trial", { exact: true }).selectOption({ label: "T2" });
    await expect(page.getByRole("button", { name: "Run model" })).toBeHidden();
    await page.getByRole("button", { name: "Look anyway" }).click();
    await page.getByRole("button", { name: "Run model" }).click();
    expect((await shownProbabilities(page))["Uncertain"]).toBeGreaterThan(70);
    await expect(page.getByRole("group", { name: "Player" })).toBeVisible();
    await expect(page.getByRole("img", { name: /Probability of Uncertain over time/ })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("a coder sees only what they have finished, and cannot train", async () => {
    await switchCoder(page, CC.name);
    await expect(page.getByText("The scores are hidden")).toBeVisible();
    await expect(page.getByLabel("Child", { exact: true }).getByRole("option")).toHaveText(["P2"]);
    await expect(page.getByLabel("Trial", { exact: true }).getByRole("option")).toHaveText(["T2"]);
    await page.goto(page.url().replace("section=saved", "section=train"));
    await expect(page.getByRole("button", { name: "Run model" })).toBeVisible();
    await expect(page.getByRole("button", { name: "Train", exact: true })).toBeHidden();
  });

  await test.step("a file is refused if it is no video or a study clip, and judged otherwise", async () => {
    await page.getByRole("radio", { name: "A video file" }).check();
    const choose = page.getByRole("button", { name: "Choose a video" });
    await chooseFiles(choose, upload("notes.mp4", "not a video at all"));
    await expect(page.getByRole("alert")).toContainText("notes.mp4 cannot be used. It is not an MP4");
    await chooseFiles(choose, upload("copy.webm", files[0]!.buffer));
    await expect(page.getByRole("alert")).toContainText("is one of this study's clips");
    await page.getByLabel("Feedback time").fill("1,8");
    await chooseFiles(choose, upload("calm.webm", files[12]!.buffer));
    await expect(page.getByRole("heading", { name: "calm.webm is most likely “Not uncertain”" })).toBeVisible(
      { timeout: 60_000 },
    );
    await expect(page.getByText("A face was found in 18 of 18 frames")).toBeVisible();
    await expect(page.getByText("The resting face comes from this clip alone")).toBeVisible();
  });
});
