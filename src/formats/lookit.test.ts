import { openAsBlob } from "node:fs";
import { expect, test } from "vitest";
import { sharedFile } from "../../scripts/shared-file";
import type { NamedClip } from "../study/video/trial-rows";
import { joinLookit, readLookit } from "./lookit";
import { parseLookitName } from "./lookit-name";

const uuid = (digit: number) => `${String(digit).repeat(8)}-0000-4000-8000-000000000000`;
const videoId = (frame: string, response: number) =>
  `videoStream_${uuid(9)}_${frame}_${uuid(response)}_1700000000000_7`;
const clip = (frame: string, response: number) =>
  ({
    fingerprint: `clip${response}`,
    fileName: `zip/${videoId(frame, response)}.webm`,
    durationMs: 1,
  }) as NamedClip;

test.each([
  ["4-dots_left", "4-dots_left", false],
  ["12-dots-repeat-2", "12-dots", false],
  ["3-dots-multiframe", "3-dots", false],
  ["1-video-consent", "1-video-consent", true],
])("the frame %s is read between the two UUIDs", (given, frame, isConsent) => {
  expect(parseLookitName(`${videoId(given, 1)} (1).mp4`)).toMatchObject({
    frame,
    response: uuid(1),
    isConsent,
  });
});

test.each([
  ["2024-01-20", "2024-02-01"],
  ["20/01/2024", "01/02/2024"],
])(
  "the overview CSV joins a child's responses of %s and %s, and leaves out unusable ones",
  async (first, second) => {
    const csv = [
      "response__uuid,response__date_created,response__withdrawn,response__is_preview,response__video_privacy," +
        "child__hashed_id,child__name,child__age_rounded",
      `${uuid(2)},${second},False,False,,aaaaaa,Zebedee,1530`,
      `${uuid(1)},${first},False,False,public,aaaaaa,Zebedee,1500`,
      `${uuid(3)},2024-01-01,TRUE,False,public,bbbbbb,Quilla,1500`,
      `${uuid(4)},2024-01-01,False,True,public,cccccc,Quilla,1500`,
      `${uuid(5)},2024-01-01,False,False,public,dddddd,Quilla,1500`,
      `${uuid(6)},2024-01-01,False,False,public,DDDDDD,Quilla,1500`,
    ];
    const join = joinLookit(
      await readLookit(new Blob([csv.join("\n")])),
      [1, 2, 3, 4, 5, 6, 7].map((response) => clip("2-dots", response)),
    );
    expect(join).toMatchObject({
      leftOut: [
        ["clip3", "Withdrawn"],
        ["clip4", "Preview"],
      ],
      unmatched: 1,
      missing: 0,
    });
    expect(join.rows.filter((row) => row.participant === "aaaaaa")).toMatchObject([
      {
        consent: "private",
        participantAttributes: { age_days: "1500" },
        trial: { footage: { clip: "clip1" }, attributes: { session: "1" } },
      },
      {
        consent: "private",
        trial: { footage: { clip: "clip2" }, attributes: { session: "2", age_days: "1530" } },
      },
    ]);
    expect(new Set(join.rows.map((row) => row.participant.toLowerCase())).size).toBe(3);
    expect(JSON.stringify(join)).not.toMatch(/Zebedee|Quilla/);
  },
);

test.each([
  ['[{"response":', "damaged"],
  ["[".repeat(65) + "]".repeat(65), "64 levels"],
  ['{"response":{"uuid":"x"}}', "no “child”"],
  ["a,b\n1,2", "no “response__uuid” column"],
  [`response__uuid,child__hashed_id\n${uuid(1)},aaaaaa`, "no “response__withdrawn” column"],
  [`response__uuid,child__hashed_id,response__withdrawn\n${uuid(1)},aaaaaa,WAHR`, "“WAHR”"],
])("%s is refused", async (text, cause) => {
  await expect(readLookit(new Blob([text]))).rejects.toThrow(cause);
});

test("the video that Lookit's own example lists, but that was never uploaded, is missing", async ({
  skip,
}) => {
  const responses = await readLookit(await openAsBlob(sharedFile("data/lookit/response.json", skip)));
  expect(joinLookit(responses, []).rows).toEqual([
    {
      participant: "ccNdL6",
      consent: "private",
      participantAttributes: { age_days: "960", gender: "f" },
      trial: {
        name: "4-pref-phys-videos",
        footage: "missing",
        attributes: {
          "4-pref-phys-videos.showStay": "18",
          "4-pref-phys-videos.startType": "21",
          age_days: "960",
          session: "1",
        },
      },
    },
  ]);
});

test("a response stays withdrawn when an older export comes with the newer one", async () => {
  const exported = (withdrawn: boolean) =>
    readLookit(
      new Blob([`response__uuid,child__hashed_id,response__withdrawn\n${uuid(1)},aaaaaa,${withdrawn}`]),
    );
  expect(
    joinLookit([...(await exported(true)), ...(await exported(false))], [clip("2-dots", 1)]),
  ).toMatchObject({
    rows: [],
    responses: [{ uuid: uuid(1), unusable: "Withdrawn" }],
  });
  expect(
    joinLookit(await exported(false), [clip("2-dots", 1)], [{ uuid: uuid(1), unusable: "Withdrawn" }]).rows,
  ).toEqual([]);
});
