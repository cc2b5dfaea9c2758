// V3's `@@name value` lines in an entry's content.
const DECORATOR = /^@@(@?)(\w+)(.*)/gm;
const SUPPORTED = [
  "activate",
  "dont_activate",
  "additional_keys",
  "exclude_keys",
  "activate_only_after",
  "activate_only_every",
  "is_greeting",
  "scan_depth",
] as const;
export type Decorator = (typeof SUPPORTED)[number];
const NUMERIC = /^(?:activate_only_|is_greeting|scan_depth)/;

export const withoutDecorators = (content: string): string =>
  content.replace(/^@@@?\w.*(?:\r?\n)?/gm, "");

export class Decorators {
  /** The names of those that are not supported and have no fallback that is. */
  readonly ignored: string[] = [];
  readonly #values = new Map<string, string[]>();

  constructor(content: unknown) {
    let settled = false;
    const lines = typeof content === "string" ? content.matchAll(DECORATOR) : [];
    for (const [, fallback, name = "", written = ""] of lines) {
      // A `@@@` line stands in for the decorator above it, if that one is not supported.
      if (fallback && settled) continue;
      const value = written.trim();
      settled =
        SUPPORTED.some((one) => one === name) && (!NUMERIC.test(name) || /^\d+$/.test(value));
      if (settled && fallback) this.ignored.pop();
      if (settled) this.#values.get(name)?.push(value) ?? this.#values.set(name, [value]);
      else if (!fallback) this.ignored.push(name);
    }
  }

  has(name: Decorator): boolean {
    return this.#values.has(name);
  }

  values(name: Decorator): string[] {
    return this.#values.get(name) ?? [];
  }

  number(name: Decorator): number | undefined {
    return this.has(name) ? Number(this.values(name)[0]) : undefined;
  }

  /** A role always opens with its first message, which is greeting 0. */
  get isDisabled(): boolean {
    return (this.has("dont_activate") && !this.has("activate")) || !!this.number("is_greeting");
  }
}
