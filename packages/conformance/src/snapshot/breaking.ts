// Whether a schema has changed so that a caller who relied on the earlier one can fail.
import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject } from "@mcp-cards/core";
import { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { LIMITS } from "../limits.js";

const FLOORS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const CEILINGS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
/** These are not reasoned about, so any new value counts as narrower. */
const OPAQUE = [
  ...["pattern", "format", "multipleOf", "uniqueItems", "prefixItems", "contains", "$ref"],
  ...["allOf", "not", "if", "then", "else", "dependentRequired", "dependentSchemas"],
  ...["patternProperties", "propertyNames", "unevaluatedProperties"],
];

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
const shown = (value: unknown): string => (value === undefined ? "not set" : quote(value));

/** For comparing what a schema means, where only its wording may differ. */
export const withoutWording = (schema: unknown): unknown =>
  JSON.parse(
    JSON.stringify(schema ?? null, (key, value) =>
      /^(?:description|title|\$comment)$/.test(key) && typeof value === "string"
        ? undefined
        : value,
    ),
  );

/** The schema as alternatives of one type each, with references into `root` followed. */
function branchesOf(schema: unknown, root: JsonNode, entered: unknown[] = []): JsonObject[] {
  if (schema === false || entered.includes(schema) || entered.length > LIMITS.jsonDepth) return [];
  const own = objectOf(schema);
  const inside = (inner: unknown, keyword: string): JsonObject[] =>
    branchesOf(inner, root, [...entered, schema]).flatMap((branch) => {
      const { [keyword]: _taken, ...rest } = own;
      const properties = { ...objectOf(rest.properties), ...objectOf(branch.properties) };
      const required = [...listOf(rest.required), ...listOf(branch.required)];
      return branchesOf({ ...rest, ...branch, properties, required }, root, [...entered, schema]);
    });
  const steps = typeof own.$ref === "string" ? own.$ref.split("/") : [];
  const target = steps[0] === "#" ? root.get(...steps.slice(1)).value : undefined;
  if (target !== undefined) return inside(target, "$ref");
  if (listOf(own.allOf).length === 1) return inside(listOf(own.allOf)[0], "allOf");
  const union = ["anyOf", "oneOf"].find((keyword) => Array.isArray(own[keyword]));
  if (union) return listOf(own[union]).flatMap((inner) => inside(inner, union));
  const values = "const" in own ? [own.const] : own.enum;
  const types = Array.isArray(own.type) ? own.type : [own.type];
  if (!Array.isArray(values)) return types.map((type) => ({ ...own, type }));
  return values.map((value) => ({ ...own, type: typeOf(value), const: value, enum: undefined }));
}

function typeOf(value: unknown): string {
  if (value === null || Array.isArray(value)) return value ? "array" : "null";
  return Number.isInteger(value) ? "integer" : typeof value;
}

const coversType = (reader: JsonObject, { type }: JsonObject): boolean =>
  reader.type === undefined ||
  reader.type === type ||
  (reader.type === "number" && type === "integer");

const covers = (reader: JsonObject, writer: JsonObject): boolean =>
  coversType(reader, writer) &&
  (!("const" in reader) || isDeepStrictEqual(reader.const, writer.const));

const kindOf = (branch: JsonObject): string =>
  "const" in branch ? quote(branch.const) : `any ${branch.type ?? "value"}`;

/**
 * The ways in which `after` breaks users of `before`. An input breaks when it takes less than it
 * did, and an output when it may give what it did not.
 */
export function breakingChanges(
  before: unknown,
  after: unknown,
  side: "input" | "output",
): string[] {
  const isInput = side === "input";
  const [writerRoot, readerRoot] = (isInput ? [before, after] : [after, before]).map(
    (root) => new JsonNode(root),
  ) as [JsonNode, JsonNode];
  const inOrder = <T>(writer: T, reader: T): [T, T] =>
    isInput ? [writer, reader] : [reader, writer];
  // Schemas may refer to themselves, so the pairs that are being compared are not entered again.
  const open: [unknown, unknown][] = [];

  function compare(writer: unknown, reader: unknown, path: string): string[] {
    if (reader === undefined || open.some(([w, r]) => w === writer && r === reader)) return [];
    if (open.length > LIMITS.jsonDepth) return [`${path} is nested too deeply to compare`];
    open.push([writer, reader]);
    const readers = branchesOf(reader, readerRoot);
    const changes = branchesOf(writer, writerRoot).flatMap((branch) => {
      const [closest] = readers
        .filter((one) => covers(one, branch))
        .map((one) => compareBranches(branch, one, path))
        .sort((a, b) => a.length - b.length);
      return closest ?? `${path} ${isInput ? "no longer takes" : "may now be"} ${kindOf(branch)}`;
    });
    open.pop();
    return [...new Set(changes)];
  }

  function compareBranches(writer: JsonObject, reader: JsonObject, path: string): string[] {
    const [old, current] = inOrder(writer, reader);
    const bound = (key: string, sign: number): boolean =>
      typeof reader[key] === "number" && !(sign * Number(writer[key]) >= sign * reader[key]);
    const narrowed = [
      ...FLOORS.filter((key) => bound(key, 1) && (reader[key] !== 0 || !/^min[A-Z]/.test(key))),
      ...CEILINGS.filter((key) => bound(key, -1)),
      ...OPAQUE.filter(
        (key) =>
          reader[key] &&
          !isDeepStrictEqual(withoutWording(reader[key]), withoutWording(writer[key])),
      ),
    ];
    const changes = narrowed.map(
      (key) => `${key} of ${path} was ${shown(old[key])} and is ${shown(current[key])}`,
    );
    if (writer.type === "array" || writer.type === undefined)
      changes.push(...compare(writer.items, reader.items, `${path}[]`));
    if (writer.type !== "object" && writer.type !== undefined) return changes;

    const [written, read] = [objectOf(writer.properties), objectOf(reader.properties)];
    const [had, has] = inOrder(written, read);
    const isGone = (key: string): boolean => Object.hasOwn(had, key) && !Object.hasOwn(has, key);
    for (const key of Object.keys(had))
      if (isGone(key)) changes.push(`${path}.${key} is gone`);
      else changes.push(...compare(written[key], read[key], `${path}.${key}`));
    for (const key of listOf(reader.required))
      if (!listOf(writer.required).includes(key) && !isGone(String(key)))
        changes.push(`${path}.${key} is ${isInput ? "now required" : "no longer always there"}`);
    // SDKs differ on whether they forbid unlisted members, so only a map's values are compared.
    if (isObject(writer.additionalProperties))
      changes.push(
        ...compare(writer.additionalProperties, reader.additionalProperties, `${path}.*`),
      );
    return changes;
  }

  const [writer, reader] = inOrder(before, after);
  return isDeepStrictEqual(before, after) ? [] : compare(writer, reader, side);
}
