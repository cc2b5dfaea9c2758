import { unescape as unescapeUrl } from "node:querystring";
import { runInNewContext } from "node:vm";
import { isObject, type JsonObject } from "@mcp-cards/core";
import { errorCode } from "@mcp-cards/core/internal";
import { Ajv, type ErrorObject, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { JsonNode } from "../../json/node.js";
import { broken, type Observation, pass, quote, unknown } from "./rule.js";

const TIME_LIMIT_MS = 5000;
// Without a precision, floating point makes 19.99 no multiple of 0.01.
const options: Options = {
  strict: false,
  validateFormats: false,
  logger: false,
  multipleOfPrecision: 6,
};
const DIALECTS = new Map<string, new (options: Options) => Ajv>([
  ["json-schema.org/draft/2020-12/schema", Ajv2020],
  ["json-schema.org/draft/2019-09/schema", Ajv2019],
  ["json-schema.org/draft-07/schema", Ajv],
]);
const metaValidators = new Map<unknown, Ajv>();

/** Stops synchronous work that takes too long, and drops the validators that it may have left half built. */
export function finishesWithin(limitMs: number, work: () => unknown): boolean {
  try {
    runInNewContext("work()", { work }, { timeout: Math.min(Math.ceil(limitMs), 2 ** 31 - 1) });
    return true;
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    metaValidators.clear();
    return false;
  }
}

/** A schema's patterns are code that the server wrote, and may never finish. */
export function withinTimeLimit(work: () => Observation[]): Observation[] {
  let observed = [unknown(`Validating took longer than the limit of ${TIME_LIMIT_MS / 1000} s.`)];
  finishesWithin(TIME_LIMIT_MS, () => {
    observed = work();
  });
  return observed;
}

function dialectOf(schema: JsonNode): (new (options: Options) => Ajv) | undefined {
  const uri = schema.get("$schema").text;
  return uri === undefined ? Ajv2020 : DIALECTS.get(uri.replace(/^https?:\/\/|#$/g, ""));
}

function withoutDialect(schema: JsonNode): JsonObject {
  const { $schema: _dialect, $async: _async, ...rest } = schema.value as JsonObject;
  return rest;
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

export function isValidSchema(
  schema: JsonNode,
  name: string,
  { references = true } = {},
): Observation {
  if (!isObject(schema.value)) return broken(`${name} is not a schema object.`);
  const Dialect = dialectOf(schema);
  if (!Dialect)
    return unknown(
      `${name} is in a dialect that this checker lacks: ${quote(schema.get("$schema").value)}.`,
    );
  const ajv = metaValidators.get(Dialect) ?? new Dialect(options);
  metaValidators.set(Dialect, ajv);
  if (!ajv.validateSchema(withoutDialect(schema)))
    return broken(`In ${name}, ${firstOf(ajv.errors)}.`);
  const dangling = references && danglingReference(schema);
  return dangling
    ? broken(`In ${name}, the reference ${quote(dangling)} leads nowhere.`)
    : pass(`${name} is valid.`);
}

export function matchesSchema(value: unknown, schema: JsonNode, name: string): Observation {
  const Dialect = dialectOf(schema);
  if (!Dialect || !isObject(schema.value)) return unknown(`The schema for ${name} cannot be read.`);
  try {
    const validate = new Dialect(options).compile(withoutDialect(schema));
    return validate(value)
      ? pass(`${name} matches.`)
      : broken(`In ${name}, ${firstOf(validate.errors)}.`);
  } catch (error) {
    return unknown(`The schema for ${name} cannot be used: ${quote((error as Error).message)}.`);
  }
}
