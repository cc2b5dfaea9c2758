/** What went wrong, and what to do about it. */
export type Explanation = Record<"message" | "next", string>;

export const why = (message: string, next: string): Explanation => ({ message, next });
