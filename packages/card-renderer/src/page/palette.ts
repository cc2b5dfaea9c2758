type Rgb = readonly [number, number, number];

/** The card's colours. `tint` is the background of code, and has less contrast than `paper`. */
const THEME_COLORS = {
  light: { paper: "#fdfcf9", tint: "#f3f1ea", ink: "#1c1b19", soft: "#66625a", rule: "#e4e0d6" },
  dark: { paper: "#1d1e21", tint: "#292a2e", ink: "#eeece6", soft: "#a5a39d", rule: "#36373c" },
} as const;

type Theme = keyof typeof THEME_COLORS;

// A little over the 4.5 that WCAG asks of small text.
const MIN_CONTRAST = 4.6;
const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];

function channelsOf(hex: string): [Rgb, alpha: number] {
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  const [red = 0, green = 0, blue = 0, alpha = 255] = Buffer.from(digits.slice(1), "hex");
  return [[red, green, blue], alpha / 255];
}

const hexOf = (color: Rgb): string => `#${Buffer.from(color).toString("hex")}`;

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const at = (index: 0 | 1 | 2): number =>
    Math.round(from[index] + (to[index] - from[index]) * share);
  return [at(0), at(1), at(2)];
}

function luminance([red, green, blue]: Rgb): number {
  const linear = (value: number): number =>
    value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

function contrast(one: Rgb, other: Rgb): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function colorsOf(accent: string | undefined, theme: Theme): Record<string, string> {
  const base = THEME_COLORS[theme];
  if (!accent) return { ...base, accent: base.ink, seal: base.ink, "on-seal": base.paper };
  const seal = mix(channelsOf(base.paper)[0], ...channelsOf(accent));
  // The seal keeps the owner's exact colour. Text takes the nearest shade that can be read.
  const [tint] = channelsOf(base.tint);
  let text = seal;
  for (let share = 0; contrast(text, tint) < MIN_CONTRAST; share += 0.02) {
    text = mix(seal, theme === "light" ? BLACK : WHITE, share);
  }
  const onSeal = contrast(WHITE, seal) >= 4.5 ? WHITE : BLACK;
  return { ...base, accent: hexOf(text), seal: hexOf(seal), "on-seal": hexOf(onSeal) };
}

/** The CSS variables for a valid accent, or for none. Each holds both themes' colours. */
export function paletteCss(accent: string | undefined): string {
  const dark = colorsOf(accent, "dark");
  const variables = Object.entries(colorsOf(accent, "light")).map(
    ([name, light]) => `--${name}:light-dark(${light},${dark[name]})`,
  );
  return `:root{${variables.join(";")}}`;
}
