import { randomInt } from "node:crypto";

const FORMULA = /^(?:([1-9]\d?)?d)?([1-9]\d{0,8})([+-]\d{1,9})?$/i;

/** The total for "20", "d20" or "2d6+3", or undefined for anything else. */
export function roll(formula: string): string | undefined {
  const [, dice = "1", sides, bonus = "0"] = FORMULA.exec(formula.replace(/\s/g, "")) ?? [];
  if (!sides) return undefined;
  const throws = Array.from({ length: Number(dice) }, () => randomInt(Number(sides)) + 1);
  return String(throws.reduce((sum, one) => sum + one, Number(bonus)));
}
