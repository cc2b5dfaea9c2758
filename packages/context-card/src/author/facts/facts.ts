/** In the order that a newcomer needs them. */
export const PURPOSES = [
  "install",
  "build",
  "run",
  "test",
  "lint",
  "types",
  "format",
  "check",
] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Command {
  purpose: Purpose;
  command: string;
}

/** What one kind of manifest shows about a repository. Every command is one that it defines. */
export interface Facts {
  name?: string;
  description?: string;
  /** Such as "TypeScript" and "pnpm workspace". */
  stack?: string[];
  commands?: Command[];
  members?: Member[];
  /** Sentences, in Markdown. */
  conventions?: string[];
}

export interface Member {
  folder: string;
  name?: string;
  /** How to test this member alone. */
  test?: string;
}

const PURPOSE_OF_NAME: Record<Purpose, string[]> = {
  install: ["setup", "bootstrap", "deps"],
  build: ["build", "compile"],
  run: ["dev", "start", "serve", "run"],
  test: ["test", "tests", "test:unit", "test:integration", "test:e2e", "e2e"],
  lint: ["lint", "vet"],
  types: ["typecheck", "type-check", "check-types", "check:types"],
  format: ["format", "fmt"],
  check: ["check", "verify"],
};

/** The commands for those of a project's own scripts or targets whose names say what they do. */
export function namedCommands(
  defined: readonly string[],
  commandFor: (name: string) => string,
): Command[] {
  return PURPOSES.flatMap((purpose) =>
    PURPOSE_OF_NAME[purpose]
      .filter((name) => defined.includes(name))
      .map((name) => ({ purpose, command: commandFor(name) })),
  );
}

/** `[condition, purpose, command]` rows, of which those whose condition holds are kept. */
export const commandsWhere = (...rows: [unknown, Purpose, string][]): Command[] =>
  rows.flatMap(([holds, purpose, command]) => (holds ? [{ purpose, command }] : []));

export const present = (...values: (string | false | undefined)[]): string[] =>
  values.filter((value): value is string => Boolean(value));

/** Whether a name from a manifest can go into a command as it is, in any shell. */
export const isPlainWord = (word: string): boolean => /^[\w@.][\w@./-]*$/.test(word);
