export type NoticeJob = never;

export type NoticeTables = Record<never, never>;
