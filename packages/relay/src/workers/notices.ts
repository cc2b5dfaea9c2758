import type { LaneWorker } from "../outbox/lanes.js";
import type { Worker } from "../outbox/runner.js";
import type { NoticeJob } from "../storage/tables/notices.js";

export const NOTICE_WORKERS: Record<NoticeJob, Worker | LaneWorker> = {} as Record<
  NoticeJob,
  LaneWorker
>;
