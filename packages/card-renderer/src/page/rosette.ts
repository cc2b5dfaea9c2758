import { createHash } from "node:crypto";
import { type Html, html } from "@mcp-cards/core";

/** Each band's middle radius, swing, fewest waves, threads and opacity, in a 600-unit square. */
const BANDS = [
  [84, 15, 10, 5, 0.7],
  [136, 33, 8, 9, 0.42],
  [216, 43, 12, 9, 0.2],
] as const;

/** A line that waves about a circle, with one Bézier curve from each crest to each trough. */
function wave(radius: number, swing: number, waves: number): string {
  const step = Math.PI / waves;
  // With handles this long, a Bézier curve follows half a cosine.
  const handle = 0.3642 * step;
  const point = (index: number, along: number): string => {
    const distance = radius + (index % 2 === 0 ? swing : -swing);
    const [x, y] = [Math.cos(index * step), Math.sin(index * step)];
    return `${(distance * (x - along * y)).toFixed(1)} ${(distance * (y + along * x)).toFixed(1)}`;
  };
  const curves = Array.from(
    { length: waves * 2 - 1 },
    (_, index) => `S${point(index + 2, -handle)} ${point(index + 2, 0)}`,
  );
  return `M${point(0, 0)}C${point(0, handle)} ${point(1, -handle)} ${point(1, 0)}${curves.join("")}Z`;
}

/** Engraved line work, as on a banknote. The name picks the pattern, so it never changes. */
export function rosette(name: string): Html {
  const seed = createHash("sha256").update(name).digest();
  const bands = BANDS.map(([radius, swing, fewestWaves, threads, opacity], band) => {
    const waves = fewestWaves + ((seed[band] ?? 0) % 6);
    const copies = Array.from({ length: threads - 1 }, (_, index) => {
      const angle = (((index + 1) * 360) / waves / threads).toFixed(2);
      return html`<use href="#band=${band}" transform="rotate(${angle})"/>`;
    });
    return html`<g opacity="${opacity}"><path id="band=${band}" d="${wave(radius, swing, waves)}"/>${copies}</g>\n`;
  });
  return html`<svg class="rosette" viewBox="-300 -300 600 600">\n${bands}</svg>`;
}
