import fc from "fast-check";
import { expect, it } from "vitest";
import { defineSetting } from "./setting.js";

const size = defineSetting({
  variable: "SIZE",
  aliases: ["TALLA"],
  flag: "--size <number>",
  description: "How many.",
  default: "3",
  schema: {
    expected: "a number",
    parse: (text) => (/^\d+$/.test(text) ? Number(text) : undefined),
  },
});

it.each([
  [{}, undefined, 3],
  [{ SIZE: " " }, "", 3],
  [{ SIZE: "", TALLA: "5" }, undefined, 5],
  [{ SIZE: " 0\r\n", TALLA: "5" }, undefined, 0],
  [{ SIZE: "wrong" }, "7", 7],
])("reads %j with the flag %j as %i", (env, flag, value) => {
  expect(size.read(env, flag)).toBe(value);
});

it("is the text without a schema, and undefined without a default", () => {
  const name = defineSetting({ variable: "NAME", description: "A name." });
  expect([name.read({ NAME: " Ana " }), name.read({})]).toEqual(["Ana", undefined]);
});

it("names where a refused value was given, and never the value", () => {
  const refusal = (name) =>
    expect.objectContaining({
      code: "invalid_setting",
      message: `${name} is not a number.`,
      next: "Correct or unset it.",
    });
  fc.assert(
    fc.property(fc.string(), (text) => {
      expect(() => size.read({ TALLA: `x${text}` })).toThrow(refusal("TALLA"));
      expect(() => size.read({}, `x${text}`)).toThrow(refusal("--size"));
    }),
  );
});
