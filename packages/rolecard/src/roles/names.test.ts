import fc from "fast-check";
import { expect, test } from "vitest";
import { checkName, checkNewName, safeName } from "./names.js";

test.each(["小雨🌧", "Мария", "さくら", "Dr. No", "👩‍👩‍👧"])("%s is a name", (name) => {
  expect([checkName(` ${name} `), safeName(name)]).toEqual([name, name]);
});

test.each(["../a b", "a/b", "a\\b", "C:x", ".hidden", "a.", "a\0", "a\u202e", "长".repeat(67)])(
  "%j is refused",
  (name) => expect(() => checkName(name)).toThrow("cannot be a role name"),
);

test("any character's name gives a name that can be created, or none", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom(".", " ", "/", "CON", "nul.", "雨".repeat(70)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const name = safeName(pieces.join(""));
      if (name) expect(() => [name, `${name}-1000`].map(checkNewName)).not.toThrow();
    }),
    { numRuns: 500 },
  );
});
