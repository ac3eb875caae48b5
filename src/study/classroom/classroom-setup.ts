import { agreementSettingsKind } from "../records/agreement-settings";
import { coderKind } from "../records/coder";
import { participantKind } from "../records/participant";
import { schemeKind } from "../records/scheme";
import { classKind } from "../records/school-class";
import { seatKind } from "../records/seat";
import { studyKind } from "../records/study";
import { studyKeyKind } from "../records/study-key";

/** All that another tablet needs to observe and to judge a round, and all that a set-up file or QR code holds. */
export const SETUP_ENTITIES: readonly string[] = [
  studyKind,
  studyKeyKind,
  coderKind,
  schemeKind,
  agreementSettingsKind,
  classKind,
  seatKind,
  participantKind,
].map((kind) => kind.entity());
