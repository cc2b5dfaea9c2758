// Validators for other people's JSON Schemas.
import { runInNewContext } from "node:vm";
import type { JsonObject } from "@mcp-cards/core";
import { errorCode } from "@mcp-cards/core/internal";
import { Ajv, type ErrorObject, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { JsonNode } from "./node.js";

type Dialect = new (options: Options) => Ajv;

// Without a precision, floating point makes 19.99 no multiple of 0.01.
export const AJV_OPTIONS: Options = {
  strict: false,
  validateFormats: false,
  logger: false,
  multipleOfPrecision: 6,
};
const DIALECTS = new Map<string, Dialect>([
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

export function dialectOf(schema: JsonNode): Dialect | undefined {
  const uri = schema.get("$schema").text;
  return uri === undefined ? Ajv2020 : DIALECTS.get(uri.replace(/^https?:\/\/|#$/g, ""));
}

export function withoutDialect(schema: JsonNode): JsonObject {
  const { $schema: _dialect, $async: _async, ...rest } = schema.value as JsonObject;
  return rest;
}

/** Where `schema` breaks the meta-schema of a dialect. */
export function metaSchemaErrors(Validator: Dialect, schema: JsonNode): ErrorObject[] {
  const ajv = metaValidators.get(Validator) ?? new Validator(AJV_OPTIONS);
  metaValidators.set(Validator, ajv);
  return ajv.validateSchema(withoutDialect(schema)) ? [] : (ajv.errors ?? []);
}
