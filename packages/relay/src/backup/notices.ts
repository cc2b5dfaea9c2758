import type { Db } from "../storage/schema.js";
import type { NoticeTables } from "../storage/tables/notices.js";
import type { Step } from "./revocations.js";
import type { Fate } from "./tables.js";

export const NOTICE_FATES = {} as const satisfies Record<keyof NoticeTables, Fate>;

export type NoticeStanding = Record<never, never>;

export const noticeStandingIn = async (_db: Db): Promise<NoticeStanding> => ({});

export const NOTICE_STEPS = {} satisfies Record<string, Step>;
