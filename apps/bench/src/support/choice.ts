/** The entries that the command line names, or all of them. */
export function chosen<T>(all: Record<string, T>, names: string[]): [name: string, value: T][] {
  const unknown = names.find((name) => !Object.hasOwn(all, name));
  if (unknown !== undefined) {
    console.error(`Nothing is named ${unknown}. Choose from: ${Object.keys(all).join(", ")}.`);
    process.exit(2);
  }
  return Object.entries(all).filter(([name]) => names.length === 0 || names.includes(name));
}

/** A size or a duration that the environment may change. */
export function setting(name: string, usual: number): number {
  const value = Number(process.env[name] || usual);
  if (value > 0 && Number.isFinite(value)) return value;
  console.error(`${name} is not a positive number. Correct or unset it.`);
  process.exit(2);
}
