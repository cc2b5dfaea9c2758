const svg = (body: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200">${body}</svg>`;

/** A band of fine waves, as on a banknote: one closed line, turned a little for each copy. */
function band(radius: number, depth: number, waves: number, copies: number): string {
  const steps = waves * 20;
  const points = Array.from({ length: steps }, (_, step) => {
    const angle = (step / steps) * 2 * Math.PI;
    const reach = radius + depth * Math.sin(angle * waves);
    return `${(reach * Math.cos(angle)).toFixed(1)},${(reach * Math.sin(angle)).toFixed(1)}`;
  });
  const turned = Array.from(
    { length: copies },
    (_, copy) => `<use href="#b${radius}" transform="rotate(${(360 * copy) / waves / copies})"/>`,
  );
  return `<defs><polygon id="b${radius}" points="${points.join(" ")}"/></defs>${turned.join("")}`;
}

const ENVELOPE = "M-15-10h30v20h-30zM-15-10 0 2 15-10";

/** Used as a mask, so it takes the colour of the text. */
export const SEAL = svg(
  `<g fill="none" stroke="#000" stroke-width=".35"><g opacity=".5">${band(85, 13, 14, 6)}</g><g opacity=".75">${band(61, 13, 12, 6)}</g>${band(41, 8, 10, 5)}<circle r="30" stroke-width="1"/><path d="${ENVELOPE}" stroke-width="1.8" stroke-linejoin="round"/></g>`,
);

export const ICON = svg(
  `<circle r="100" fill="#1c1b19"/><path d="${ENVELOPE}" transform="scale(3.6)" fill="none" stroke="#fdfcf9" stroke-width="3" stroke-linejoin="round"/>`,
);
