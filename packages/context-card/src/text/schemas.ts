import * as z from "zod";

export const MAX_QUERY_LENGTH = 2000;

/** A string with a limit far above real use, which is checked but not listed: listing costs tokens. */
export const boundedString = (max: number): z.ZodString =>
  z.string().refine((text) => text.length <= max, `is over the limit of ${max} characters`);

export const nonEmptyString = (max: number): z.ZodString =>
  boundedString(max).refine((text) => text.trim() !== "", "is empty");
