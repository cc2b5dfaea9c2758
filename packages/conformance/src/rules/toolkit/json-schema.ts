import { unescape as unescapeUrl } from "node:querystring";
import { isObject, type JsonObject } from "@mcp-cards/core";
import type { ErrorObject } from "ajv";
import type { JsonNode } from "../../json/node.js";
import { quote } from "../../json/quote.js";
import {
  AJV_OPTIONS,
  dialectOf,
  finishesWithin,
  metaSchemaErrors,
  withoutDialect,
} from "../../json/schema.js";
import { broken, type Observation, pass, unknown } from "./rule.js";

const TIME_LIMIT_MS = 5000;

/** A schema's patterns are code that the server wrote, and may never finish. */
export function withinTimeLimit(work: () => Observation[]): Observation[] {
  let observed = [unknown(`Validating took longer than the limit of ${TIME_LIMIT_MS / 1000} s.`)];
  finishesWithin(TIME_LIMIT_MS, () => {
    observed = work();
  });
  return observed;
}

const firstOf = (errors: ErrorObject[] | null | undefined): string =>
  `${quote(errors?.[0]?.instancePath || "/")} ${errors?.[0]?.message}`;

/** Only references within the schema are looked at. Nothing is fetched. */
function danglingReference(schema: JsonNode): string | undefined {
  const all = schema.everything();
  // A nested `$id` changes what a pointer starts from.
  if (all.slice(1).some((node) => node.get("$id").text)) return undefined;
  const leadsNowhere = (pointer: string): boolean =>
    pointer
      .split("/")
      .slice(1)
      .reduce<unknown>(
        (value, step) =>
          (value as JsonObject | null | undefined)?.[
            unescapeUrl(step).replaceAll("~1", "/").replaceAll("~0", "~")
          ],
        schema.value,
      ) === undefined;
  const isData = ({ path }: JsonNode): boolean => /\.(?:default|const|enum|examples)\b/.test(path);
  return all.find(
    (node) =>
      node.key === "$ref" &&
      node.text?.startsWith("#/") &&
      !isData(node) &&
      leadsNowhere(node.text),
  )?.text;
}

export function isValidSchema(schema: JsonNode, name: string): Observation {
  if (!isObject(schema.value)) return broken(`${name} is not a schema object.`);
  const Dialect = dialectOf(schema);
  if (!Dialect)
    return unknown(
      `${name} is in a dialect that this checker lacks: ${quote(schema.get("$schema").value)}.`,
    );
  const errors = metaSchemaErrors(Dialect, schema);
  if (errors.length > 0) return broken(`In ${name}, ${firstOf(errors)}.`);
  const dangling = danglingReference(schema);
  return dangling
    ? broken(`In ${name}, the reference ${quote(dangling)} leads nowhere.`)
    : pass(`${name} is valid.`);
}

export function matchesSchema(value: unknown, schema: JsonNode, name: string): Observation {
  const Dialect = dialectOf(schema);
  if (!Dialect || !isObject(schema.value)) return unknown(`The schema for ${name} cannot be read.`);
  try {
    const validate = new Dialect(AJV_OPTIONS).compile(withoutDialect(schema));
    return validate(value)
      ? pass(`${name} matches.`)
      : broken(`In ${name}, ${firstOf(validate.errors)}.`);
  } catch (error) {
    return unknown(`The schema for ${name} cannot be used: ${quote((error as Error).message)}.`);
  }
}
