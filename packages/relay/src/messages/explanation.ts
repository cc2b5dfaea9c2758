/** What went wrong, and what to do about it. */
export interface Explanation {
  message: string;
  next: string;
}

export const why = (message: string, next: string): Explanation => ({ message, next });
