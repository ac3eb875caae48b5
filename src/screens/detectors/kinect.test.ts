import { openAsBlob } from "node:fs";
import { expect, test } from "vitest";
import { sharedFile } from "../../../scripts/shared-file";
import { postureMeasurer } from "../../features/posture-features";
import { previewPosture, readPosture } from "../../formats/posture-table";
import pandas from "./fixtures/posture.json";

test("posture features match pandas on a real Kinect v2 recording", async ({ skip }) => {
  const file = await openAsBlob(sharedFile("data/posture/kinect-v2.csv", skip));
  const { layout } = await previewPosture(file, "UTC");
  const measure = postureMeasurer(await readPosture(file, layout));
  for (const { endMs, features } of pandas) {
    const found = measure(0, endMs);
    expect([...found.keys()].sort()).toEqual(Object.keys(features).sort());
    for (const [name, value] of Object.entries(features))
      expect(Math.abs(found.get(name) - value), name).toBeLessThanOrEqual(1e-4 * value);
  }
});
