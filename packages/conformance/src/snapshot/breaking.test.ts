import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { breakingChanges } from "./breaking.js";
import { describeChange } from "./wording.js";

const STRING = { type: "string" };
const of = (a, more = {}) => ({ type: "object", properties: { a }, ...more });
const tree = (leaf) => ({
  $ref: "#/$defs/node",
  $defs: { node: { type: "object", properties: { leaf, next: { $ref: "#/$defs/node" } } } },
});

test.each([
  [of(STRING), of({ type: "number" }), "input.a no longer takes any string"],
  [of({ type: "number" }), of({ type: "integer" }), "input.a no longer takes any number"],
  [of({ enum: ["x", "y"] }), of({ enum: ["x"] }), 'input.a no longer takes "y"'],
  [of(STRING), of(STRING, { required: ["a"] }), "input.a is now required"],
  [of(STRING), { type: "object" }, "input.a is gone"],
  [of(STRING), of({ ...STRING, maxLength: 5 }), "maxLength of input.a was not set and is 5"],
  [of({ type: ["string", "null"] }), of(STRING), "input.a no longer takes any null"],
  [
    of({ type: "array" }),
    of({ type: "array", items: STRING }),
    "input.a[] no longer takes any value",
  ],
  [tree(STRING), tree({ type: "number" }), "input.leaf no longer takes any string"],
])("an input that takes less breaks: %#", (before, after, change) => {
  expect(breakingChanges(before, after, "input")[0]).toBe(change);
});

test.each([
  [of(STRING, { required: ["a"] }), of(STRING)],
  [of({ enum: ["x"] }), of({ ...STRING, description: "Any" })],
  [of({ type: ["string", "null"] }), of({ anyOf: [STRING, { type: "null" }] })],
  [of(STRING), of({ $ref: "#/$defs/a" }, { $defs: { a: STRING } })],
  [of(STRING), { type: "object", properties: { a: STRING, b: STRING } }],
  [of(STRING), of(STRING, { additionalProperties: false })],
  [of({ ...STRING, maxLength: 5 }), of({ ...STRING, maxLength: 6, minLength: 0 })],
  [tree({ type: "integer" }), tree({ type: "number" })],
])("an input that takes as much does not: %#", (before, after) => {
  expect(breakingChanges(before, after, "input")).toEqual([]);
});

test("an output breaks by promising less", () => {
  const sure = of({ enum: ["x"] }, { required: ["a"] });
  expect(breakingChanges(sure, of({ enum: ["x", "y"] }), "output")).toEqual([
    'output.a may now be "y"',
    "output.a is no longer always there",
  ]);
  expect(breakingChanges(of(STRING), sure, "output")).toEqual([]);
  expect(breakingChanges(sure, { type: "object" }, "output")).toEqual(["output.a is gone"]);
});

test("when no break is reported, a validator takes every value that it took", () => {
  const small = fc.integer({ min: 0, max: 2 });
  const optional = { requiredKeys: ["type"], noNullPrototype: true };
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 2 },
      fc.record(
        { type: fc.constantFrom("integer", "number"), minimum: small, maximum: small },
        optional,
      ),
      fc.record({ type: fc.constant("string"), minLength: small, maxLength: small }, optional),
      fc.subarray(["a", "", 1, null], { minLength: 1 }).map((values) => ({ enum: values })),
      fc.record({ type: fc.constant("array"), items: tie("schema"), maxItems: small }, optional),
      fc.tuple(tie("schema"), tie("schema")).map((anyOf) => ({ anyOf })),
      fc.tuple(tie("schema"), fc.subarray(["a"])).map(([a, required]) => of(a, { required })),
    ),
  }));
  const leaves = [-1, 0, 1, 1.5, 3, "", "a", "abc", null];
  const values = [
    ...leaves,
    [],
    {},
    ...leaves.flatMap((leaf) => [[leaf], [leaf, leaf], { a: leaf }]),
  ];
  const ajv = new Ajv2020({ strict: false });
  const property = fc.property(schema, schema, (before, after) => {
    fc.pre(breakingChanges(before, after, "input").length === 0);
    const [took, takes] = [ajv.compile(before), ajv.compile(after)];
    expect(values.filter((value) => took(value) && !takes(value))).toEqual([]);
  });
  fc.assert(property, { seed: 18, numRuns: 100 });
});

test("a change at the end of a long text is the part that is shown", () => {
  const start = "Reads a file. ".repeat(100);
  expect(describeChange(start, `${start}Then mail it.`)).toBe(
    "was “…file. Reads a file. ” and is “…file. Reads a file. Then mail it.”",
  );
});
