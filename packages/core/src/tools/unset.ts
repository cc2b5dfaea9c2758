// Models send null, and hosts' forms an empty value, for an optional argument that is not set.
import type * as z from "zod";
import { isObject } from "../text/json.js";

/** By its definition and not its class, since a tool may come with another copy of zod. */
interface Definition {
  innerType?: z.ZodType;
  element?: z.ZodType;
  shape?: Record<string, z.ZodType>;
}

function isUnset(schema: z.ZodType, value: unknown): boolean {
  if (value === null) return true;
  // An empty list that the tool accepts can mean something, such as "no tags".
  const isEmpty =
    typeof value === "string"
      ? value.trim() === ""
      : typeof value === "object" &&
        Object.keys(value).length === 0 &&
        !schema.safeParse(value).success;
  return isEmpty && schema.safeParse(undefined).success;
}

/** An argument's value with all that is unset taken out, at any depth. */
export function withoutUnset(schema: z.ZodType, value: unknown): unknown {
  const { innerType, element, shape } = schema.def as Definition;
  if (innerType) return withoutUnset(innerType, value);
  if (element && Array.isArray(value)) return value.map((item) => withoutUnset(element, item));
  if (!shape || !isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, given]) => {
      const field = Object.hasOwn(shape, name) ? shape[name] : undefined;
      if (!field) return [[name, given]];
      return isUnset(field, given) ? [] : [[name, withoutUnset(field, given)]];
    }),
  );
}

export const givenOrUnset = (schema: z.ZodType, value: unknown): unknown =>
  isUnset(schema, value) ? undefined : withoutUnset(schema, value);
