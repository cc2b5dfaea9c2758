import { describeIssues, UserError } from "@mcp-cards/core";
import * as z from "zod";

export const HEX_COLOR = /^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$/;

/** A boolean that also takes "true" and "false", which models send. It is listed as a boolean. */
export const looseBoolean = z.preprocess(
  (value) => (value === "true" || value === "false" ? value === "true" : value),
  z.boolean(),
);

/** The card's options, to spread into a tool's input. */
export const cardOptionsShape = {
  theme: z.enum(["light", "dark", "auto"]).optional(),
  layout: z.enum(["landscape", "portrait"]).optional(),
  // A refinement keeps the pattern out of the listed schema, where it would cost tokens.
  accent: z
    .string()
    .refine((value) => HEX_COLOR.test(value), "expected # and 3, 6 or 8 hex digits, as in #0f766e")
    .optional()
    .describe("#rrggbb"),
  expanded: looseBoolean.optional().describe("Both faces flat"),
};

export const cardOptions = z.object(cardOptionsShape);

export function checkOptions<Schema extends z.ZodType>(
  schema: Schema,
  options: unknown,
  Fault: typeof UserError = UserError,
): z.output<Schema> {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  throw new Fault({
    code: "invalid_option",
    message: `Invalid card option ${describeIssues(parsed.error)}.`,
    next: "Correct it, or leave it out.",
  });
}
