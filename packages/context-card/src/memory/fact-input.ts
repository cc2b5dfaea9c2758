// What the memory tools and commands accept.
import * as z from "zod";
import { boundedString, nonEmptyString } from "../text/schemas.js";

export const MAX_TEXT_LENGTH = 32_000;
export const MAX_ID_LENGTH = 500;
export const MAX_TAGS = 20;
export const MAX_TAG_LENGTH = 100;
const MAX_FILES = 20;
export const MAX_PATH_LENGTH = 1000;
export const DEFAULT_PAGE_SIZE = 10;
export const MAX_PAGE_SIZE = 100;

export const id = boundedString(MAX_ID_LENGTH);

const listOf = (item: z.ZodString, most: number): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z
    .array(item)
    .refine((list) => list.length <= most, `are over the limit of ${most}`)
    .optional();

export const FactInputSchema = z.object({
  id: id.optional().describe("Made up if omitted"),
  text: nonEmptyString(MAX_TEXT_LENGTH),
  tags: listOf(boundedString(MAX_TAG_LENGTH), MAX_TAGS),
  expires: boundedString(100).optional().describe("YYYY-MM-DD, 30d or never"),
  files: listOf(nonEmptyString(MAX_PATH_LENGTH), MAX_FILES).describe(
    "The code it is about, as src/pay.js:1-4. A change there marks it stale",
  ),
  replaces: id.optional().describe("The id of a fact that this overrules"),
  pinned: z.boolean().optional().describe("Start every conversation with it"),
});
