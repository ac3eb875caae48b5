import type { Page } from "@playwright/test";
import { assignmentKind } from "../src/study/records/assignment";
import { coderKind, newCoder } from "../src/study/records/coder";
import { chooseFiles, downloadFrom, upload } from "./support/bundles";
import { drawnClips } from "./support/drawn-clips";
import { exportTable } from "./support/files";
import { modelStudy, shownProbabilities, tableCells } from "./support/model-study";
import { cueButton, levelButton, openTrialId, startPass } from "./support/passes";
import { LEAD, seedStudy } from "./support/seed";
import {
  chooseSettings,
  featuresShowing,
  pressTrain,
  simulatedRecords,
  tamperWithLearners,
} from "./support/simulated-study";
import { openTab } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const BB = newCoder("BB", "coder");
const LONG = { timeout: 100_000 };

/** The last training loss of each stage, once a run has ended on that backend. */
async function finalLosses(page: Page, backend: string) {
  const fit = page.getByRole("region", { name: "Fit to the training set" });
  await expect(fit).toContainText(`Trained on ${backend}`, LONG);
  return [...(await fit.innerText()).matchAll(/Training loss (\d+\.\d+)/g)].map(([, loss]) => Number(loss));
}

test("a comparison gives the paper's tables, and its model travels as a file that names nobody @models", async ({
  page,
}) => {
  test.setTimeout(180_000);
  await seedStudy(page, "video", simulatedRecords(14, 9));
  await openTab(page, "Models");
  await expect(page.getByText("Only 14 children are labelled")).toBeVisible();
  await expect(page.getByText(/Training takes up to about \d+ (second|minute)/)).toBeVisible();
  await page.getByRole("radio", { name: "A comparison of models" }).check();
  await chooseSettings(page, { Epochs: 12, Repeats: 2, Seed: 2 });
  await pressTrain(page);

  await test.step("every model stands beside the baseline", async () => {
    const rows = await tableCells(page, "Each model");
    expect(rows[0]).toEqual(["Majority baseline ", "0.53", "0.40", "0.50", "0.67", "0.33", "-0.50"]);
    expect(rows[1]!.slice(0, 3)).toEqual(["Decision tree on coded cues ", "1.00", "1.00"]);
    expect(rows).toHaveLength(8);
    expect(rows.at(-1)![0]).toBe("Cue ensemble ");
    expect(Number.parseFloat(rows.at(-1)![3]!)).toBeGreaterThan(0.9);
    await expect(page.getByText("It reads face textures from video")).toBeVisible();
    const [, , video, audio] = await tableCells(page, "Each modality alone");
    expect([video![0], audio![0]]).toEqual([
      expect.stringContaining("video only"),
      expect.stringContaining("audio only"),
    ]);
    expect(Number.parseFloat(video![3]!)).toBeGreaterThan(Number.parseFloat(audio![3]!));
    expect((await tableCells(page, "By age"))[1]).toContain("1.00");
    await page.getByRole("button", { name: "Save model" }).click();
    await expect(page.getByText("The model is saved")).toBeVisible();
  });

  await test.step("the history keeps the run, with its tree", async () => {
    await openTab(page, "Models", "Runs");
    await page.reload();
    expect((await tableCells(page, "Runs"))[0]![1]).toBe("Cue ensemble and 9 more");
    await page.getByLabel("In detail").selectOption("Decision tree on coded cues");
    await expect(page.getByRole("list", { name: "Decision tree" })).toContainText(
      /Eyebrow raise\?.*YesUncertain.*NoNot uncertain/,
    );
    await expectAccessible(page);
  });

  const [file, shown] = await test.step("it runs on every trial, and is exported", async () => {
    await openTab(page, "Models", "Saved models");
    await page.getByRole("radio", { name: "Every trial" }).check();
    await page.getByRole("button", { name: "Run on 126 trials" }).click();
    const csv = await downloadFrom(page.getByRole("button", { name: "Download CSV" }));
    expect(csv.buffer.toString().trim().split("\n")).toHaveLength(127);
    await page.getByRole("radio", { name: "A trial of this study" }).check();
    await page.getByRole("button", { name: "Run model" }).click();
    await expect(
      page.getByText(/What drove the probability of “Uncertain”: .* adds \d+ points/),
    ).toBeVisible();
    await expectAccessible(page);
    return [
      await downloadFrom(page.getByRole("button", { name: "Export model" })),
      await shownProbabilities(page),
    ] as const;
  });
  const text = file.buffer.toString();
  expect(file.name + text).not.toMatch(/planted/i);
  expect(JSON.parse(text).about["Trained on"]).toBe("99 trials from 11 children, all simulated.");

  await test.step("another study refuses a mismatch with its cause, and otherwise gets the same answers", async () => {
    await seedStudy(page, "video", simulatedRecords(1, 9), { id: "other" });
    await openTab(page, "Models", "Saved models");
    const choose = page.getByRole("button", { name: "Import model" });
    for (const [spoilt, cause] of [
      [text.replaceAll(/"simulated-\w+"/g, '"openface-2"'), "features of version openface-2"],
      [
        text.replace(/"hand-on-face",\s+"name": "Hand on face"/, '"x", "name": "Yawn"'),
        "“Yawn”, which this study's codebook lacks",
      ],
      [text.replace(/"base64": ".{8}/, '"base64": "'), "The model is damaged"],
    ] as const) {
      await chooseFiles(choose, upload("model.json", spoilt));
      await expect(page.getByRole("alert")).toContainText(cause);
    }
    await chooseFiles(choose, file);
    await page.getByRole("button", { name: "Run model" }).click();
    expect(await shownProbabilities(page)).toEqual(shown);
  });
});

test("a run resumes after a reload and after a lost WebGL context, and ends as an unbroken one @models", async ({
  page,
}) => {
  test.setTimeout(180_000);
  let sabotage = "";
  await tamperWithLearners(page, () => sabotage);
  await seedStudy(page, "video", simulatedRecords(4, 3));
  await openTab(page, "Models");
  const train = async (backend: string) => {
    await page.getByLabel("Compute on").selectOption(backend);
    await chooseSettings(page, { Epochs: 3, Repeats: 1 });
    await pressTrain(page);
  };
  await train("wasm");
  const unbroken = await finalLosses(page, "WebAssembly");
  expect(unbroken).toHaveLength(2);

  await test.step("the worker dies after its first checkpoint, which is marked so that its use shows", async () => {
    sabotage = `const { put } = IDBObjectStore.prototype;
      let count = 0;
      IDBObjectStore.prototype.put = function (row) {
        if (count++ > 0) return console.debug("died"), close(), {};
        row = structuredClone(row);
        row.body.state.losses.at(-1).training = 9.876;
        return put.call(this, row);
      };`;
    await Promise.all([page.waitForEvent("console", (message) => message.text() === "died"), train("wasm")]);
    await openTab(page, "Data");
    await page
      .getByRole("dialog", { name: "Pause the training?" })
      .getByRole("button", { name: "Cancel" })
      .click();
    sabotage = "";
    await page.reload();
    await page.getByRole("button", { name: "Resume" }).click();
    expect(await finalLosses(page, "WebAssembly")).toEqual([9.876, unbroken[1]]);
    await expect(page.getByText("after it was resumed")).toBeVisible();
  });

  await test.step("WebGL loses its context after the first checkpoint, and goes on by itself", async () => {
    sabotage = `const { put } = IDBObjectStore.prototype;
      const { drawElements } = WebGL2RenderingContext.prototype;
      IDBObjectStore.prototype.put = function (row) {
        WebGL2RenderingContext.prototype.drawElements = function () {
          WebGL2RenderingContext.prototype.drawElements = drawElements;
          this.getExtension("WEBGL_lose_context").loseContext();
          console.debug("lost");
        };
        return put.call(this, row);
      };`;
    await Promise.all([
      page.waitForEvent("console", { predicate: (message) => message.text() === "lost", ...LONG }),
      train("webgl"),
    ]);
    sabotage = "";
    expect(await finalLosses(page, "WebGL")).toEqual(unbroken.map((loss) => expect.closeTo(loss, 2)));
  });
});

test("suggestions are off until turned on, skip double-coded trials, and mark the label as assisted @models", async ({
  page,
}) => {
  test.setTimeout(120_000);
  await page.goto("./");
  const [clip] = await drawnClips(page, [{ name: "1", character: 0, seed: 0, cues: [] }]);
  const clips = ["1", "2", "3"].map((name) => ({ ...clip!, name, child: "New" }));
  const [, , doubled] = await modelStudy(page, clips, (trials) => [
    coderKind.put(BB),
    ...simulatedRecords(4, 24),
    ...trials.flatMap((trial, index) =>
      featuresShowing(trial, index === 1 ? [] : ["eyebrow-raise", "hand-on-face"]),
    ),
    assignmentKind.put({
      participant: trials[0]!.participant,
      trials: trials.map(({ id }, index) => ({
        trial: id,
        coders: index === 2 ? [LEAD.id, BB.id] : [LEAD.id],
      })),
    }),
  ]);
  await chooseSettings(page, { Repeats: 1 });
  await pressTrain(page);
  await page.getByRole("button", { name: "Save model" }).click(LONG);
  await openTab(page, "Models", "Assisted coding");
  await expect(page.getByText("It is off.")).toBeVisible();
  await page.getByRole("button", { name: "Turn on" }).click();
  await expect(page.getByText("It is on, with suggestions for 2 trials.")).toBeVisible();

  await page.getByRole("link", { name: "Code trials" }).click();
  await startPass(page, "muted");
  const suggestions = page.getByRole("region", { name: "Model's suggestions" });
  const heading = page.getByRole("heading", { level: 1 });
  for (const number of [1, 2]) {
    await expect(heading).toContainText(`${number} of 3`);
    await expect(suggestions).toContainText("marked as assisted");
    await expect(cueButton(page, "Hand on face")).toHaveAttribute("aria-pressed", "false");
    if (await suggestions.getByText("A model suggests").isVisible()) {
      await expectAccessible(page);
      await page.getByRole("button", { name: "Accept Hand on face" }).click();
      await page.getByRole("button", { name: "Reject Eyebrow raise" }).click();
    }
    await expect(levelButton(page, "Unclear")).toBeEnabled(LONG);
    await suggestions.getByRole("button", { name: /Accept (Not u|U)ncertain/ }).click();
  }
  await expect(heading).toContainText("3 of 3");
  expect(openTrialId(page)).toBe(doubled!.id);
  await expect(levelButton(page, "Unclear")).toBeEnabled(LONG);
  await expect(suggestions).toBeHidden();
  await levelButton(page, "Unclear").click();

  const rows = (await exportTable(page, "trials")).filter(({ participant }) => participant === "New");
  expect(
    rows.map((row) => [row.trial, row.uncertainty, row.hand_on_face, row.eyebrow_raise, row.assisted]),
  ).toEqual([
    ["1", "Uncertain", "present", "absent", "yes"],
    ["2", "Not uncertain", "absent", "absent", "yes"],
    ["3", "Unclear", "absent", "absent", "no"],
  ]);
});
