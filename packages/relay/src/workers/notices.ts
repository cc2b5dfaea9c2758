import { announce } from "../notices/announcing.js";
import { mailResets } from "../notices/password-reset.js";
import type { LaneWorker } from "../outbox/lanes.js";
import type { NoticeJob } from "../storage/tables/notices.js";

// A dead endpoint holds a lane for ten seconds, so there are many. An SMTP server takes few connections.
export const NOTICE_WORKERS: Record<NoticeJob, LaneWorker> = {
  notice: { run: announce, lanes: 250 },
  notice_mail: { run: announce, lanes: 8 },
  reset_mail: { run: mailResets, lanes: 4 },
};
