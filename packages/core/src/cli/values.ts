// Parsers for a flag's value, to give to `Command.option`.
import { InvalidArgumentError } from "commander";

/** Gathers every use of a flag in a list. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(least: number, most = Infinity): (value: string) => number {
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return (value) => {
    const number = Number(value);
    if (/^\d+$/.test(value) && number >= least && number <= most) return number;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}
