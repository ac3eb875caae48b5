const UUID = String.raw`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`;
// A frame's id may hold underscores, so the two UUIDs are the anchors.
const VIDEO_NAME = new RegExp(`(consent-)?videoStream_${UUID}_(.+)_(${UUID})_(\\d+_\\d+)[^/]*$`, "i");

export interface LookitName {
  /** The frame's index and id, such as "4-dots". A repeat of a frame has the same one. */
  frame: string;
  response: string;
  /** The same for a video's id in a response and for its downloaded file. */
  recording: string;
  isConsent: boolean;
}

/** Reads the name or id of a Lookit (Children Helping Science) video. Null for any other name. */
export function parseLookitName(name: string): LookitName | null {
  const match = VIDEO_NAME.exec(name);
  if (!match) return null;
  const [, consentPrefix, frameText = "", responseText = "", stamp] = match;
  const frame = frameText.replaceAll(/-multiframe|-repeat-\d+/g, "");
  const response = responseText.toLowerCase();
  const isConsent = Boolean(consentPrefix) || /(consent|assent)(?![a-z])/i.test(frame);
  return { frame, response, recording: `${response}_${stamp}`, isConsent };
}
