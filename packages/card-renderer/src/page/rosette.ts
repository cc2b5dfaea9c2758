import { createHash } from "node:crypto";
import { type Html, html } from "@mcp-cards/core";

/** A scalloped ring: its radius in a 400-unit square, and how far its petals reach in or out. */
type Edge = readonly [radius: number, reach: number];

interface Band {
  inner: Edge;
  outer: Edge;
  /** How often a thread crosses the band and comes back, in one petal. */
  waves: number;
  threads: number;
  opacity: number;
}

const BANDS: Band[] = [
  { inner: [73, 0], outer: [101, 5], waves: 1, threads: 6, opacity: 0.85 },
  { inner: [106, 5], outer: [148, 8], waves: 1, threads: 9, opacity: 0.55 },
  { inner: [153, 8], outer: [190, 7], waves: 2, threads: 5, opacity: 0.3 },
];

const CURVES_PER_WAVE = 3;

/** The SVG path of one line across one petal, as smooth curves through sampled points. */
function petalPath({ inner, outer, waves }: Band, petals: number, phase: number): string {
  const at = (turn: number): [number, number] => {
    const radiusOf = ([radius, reach]: Edge): number => radius + reach * Math.cos(turn);
    const share = (1 + Math.sin(waves * turn + phase)) / 2;
    const radius = radiusOf(inner) * (1 - share) + radiusOf(outer) * share;
    return [radius * Math.sin(turn / petals), -radius * Math.cos(turn / petals)];
  };
  const curves = waves * CURVES_PER_WAVE;
  const step = (2 * Math.PI) / curves;
  // A point on the thread or, with `along`, on its tangent there.
  const point = (index: number, along = 0): string => {
    const [[x, y], [nextX, nextY]] = [at(index * step), at((index + 0.001) * step)];
    return `${(x + (nextX - x) * along * 1000).toFixed(1)} ${(y + (nextY - y) * along * 1000).toFixed(1)}`;
  };
  const ends = Array.from(
    { length: curves },
    (_, index) => `${point(index + 1, -0.36)} ${point(index + 1)}`,
  );
  return `M${point(0)}C${point(0, 0.36)} ${ends.join("S")}`;
}

/** Engraved line work, as on a banknote. The name picks the pattern, so it never changes. */
export function rosette(name: string): Html {
  const [count = 0, twist = 0] = createHash("sha256").update(name).digest();
  const petals = 10 + 2 * (count % 4);
  const paths = BANDS.map((band, index) => {
    const facing = (edge: Edge, ring: number): Edge => [
      edge[0],
      (twist >> ring) & 1 ? edge[1] : -edge[1],
    ];
    const turned = {
      ...band,
      inner: facing(band.inner, index),
      outer: facing(band.outer, index + 1),
    };
    const threads = Array.from({ length: band.threads }, (_, nth) =>
      petalPath(turned, petals, (2 * Math.PI * nth) / band.threads),
    );
    return html`<path stroke-opacity="${band.opacity}" d="${threads.join("")}"/>`;
  });
  const copies = Array.from({ length: petals - 1 }, (_, index) => {
    const angle = (((index + 1) * 360) / petals).toFixed(2);
    return html`<use href="#card=petal" transform="rotate(${angle})"/>`;
  });
  return html`<svg class="rosette" viewBox="-200 -200 400 400"><g id="card=petal">${paths}</g>${copies}</svg>`;
}
