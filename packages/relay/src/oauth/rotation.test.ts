import fc from "fast-check";
import { expect, it } from "vitest";
import { familyHashOf, rotate, startChain } from "./rotation.js";

const waits = fc.constantFrom(0, 1000, 59_000, 61_000, 86_400_000);

it("never shuts out a host whose replies get lost, and knows every token from before its last two", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(waits, fc.boolean())), (steps) => {
      let now = 0;
      let { token: held, chain } = startChain(now);
      const [family, seen] = [familyHashOf(held), new Set([held])];
      let [shown, given] = [held, held];
      for (const [wait, isLost] of steps) {
        now += wait;
        shown = held;
        ({ token: given, chain } = rotate(chain, shown, now));
        expect(given).not.toBe(shown);
        seen.add(given);
        if (!isLost) held = given;
      }
      for (const token of seen) {
        expect(familyHashOf(token)).toBe(family);
        expect(rotate(chain, token, now) !== undefined).toBe([shown, given].includes(token));
      }
    }),
    { seed: 1 },
  );
});
