import axe from "axe-core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { paletteCss } from "./palette.js";

// Contrast is measured by axe, not by the code under test.
const { Color, getContrast } = axe.commons.color;
const colorOf = (hex) => new Color(...Buffer.from(hex.slice(1), "hex"), 1);

const PAIRS = [
  ...["ink", "soft", "accent"].flatMap((text) => [
    [text, "paper"],
    [text, "tint"],
  ]),
  ["on-seal", "seal"],
];

const accents = fc
  .tuple(fc.uint8Array({ minLength: 4, maxLength: 4 }), fc.constantFrom(3, 6, 8))
  .map(([bytes, digits]) => `#${Buffer.from(bytes).toString("hex").slice(0, digits)}`);

test("every text can be read on any accent, in both themes", () => {
  const examples = [[undefined], ["#fff"], ["#000"], ["#FF0"], ["#777777"], ["#00000000"]];
  fc.assert(
    fc.property(accents, (accent) => {
      const variables = [...paletteCss(accent).matchAll(/--([\w-]+):light-dark\((#\w+),(#\w+)\)/g)];
      for (const theme of [2, 3]) {
        const colors = Object.fromEntries(variables.map((match) => [match[1], match[theme]]));
        for (const [text, ground] of PAIRS) {
          const ratio = getContrast(colorOf(colors[ground]), colorOf(colors[text]));
          expect(ratio, `${text} on ${ground}`).toBeGreaterThanOrEqual(4.5);
        }
      }
    }),
    { seed: 1, numRuns: 1000, examples },
  );
});

test("the seal keeps the owner's exact colour", () => {
  expect(paletteCss("#fe0")).toContain("--seal:light-dark(#ffee00,#ffee00)");
});
