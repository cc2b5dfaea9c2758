/** In the order that a newcomer needs them. */
export const PURPOSES = [
  "install",
  "build",
  "run",
  "test",
  "oneTest",
  "lint",
  "lintFix",
  "types",
  "formatCheck",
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
  /** Exact toolchain versions and where they are set, in Markdown. */
  pins?: string[];
  commands?: Command[];
  programs?: Program[];
  members?: Member[];
  /** Sentences, in Markdown. */
  conventions?: string[];
}

/** Where a program starts. */
export interface Program {
  path: string;
  name?: string;
}

export interface Member {
  folder: string;
  name?: string;
  description?: string;
  /** How to test this member alone. */
  test?: string;
}

const PURPOSE_OF_NAME: Record<Purpose, string[]> = {
  install: ["setup", "bootstrap", "deps"],
  build: ["build", "compile"],
  run: ["dev", "start", "serve", "run"],
  test: ["test", "tests", "test:unit", "test:integration", "test:e2e", "e2e"],
  oneTest: [],
  lint: ["lint", "vet"],
  lintFix: ["lint:fix", "lint-fix", "fix"],
  types: ["typecheck", "type-check", "check-types", "check:types", "types:check", "test:types"],
  formatCheck: ["format:check", "format-check", "fmt:check", "fmt-check", "check:format"],
  format: ["format", "fmt", "format:fix", "format:write", "fmt:fix"],
  check: ["check", "verify", "check-all", "check:all"],
};

const ONLY_CHECKS =
  /--check|--list-different|--diff|gofmt (?:-s )?-[ld]\b|biome (?:check|format|ci)/;
const WRITES = /--write|--fix|--apply| -w\b/;

/** The commands for those of a project's own scripts or targets whose names say what they do. */
export function namedCommands(
  bodies: ReadonlyMap<string, string>,
  commandFor: (name: string) => string,
): Command[] {
  return PURPOSES.flatMap((purpose) =>
    PURPOSE_OF_NAME[purpose].flatMap((name) => {
      const body = bodies.get(name);
      if (body === undefined) return [];
      // "format" is a common name both for checking and for fixing.
      const onlyChecks = purpose === "format" && ONLY_CHECKS.test(body) && !WRITES.test(body);
      return { purpose: onlyChecks ? "formatCheck" : purpose, command: commandFor(name) };
    }),
  );
}

/** `[condition, purpose, command]` rows, of which those whose condition holds are kept. */
export const commandsWhere = (...rows: [unknown, Purpose, string][]): Command[] =>
  rows.flatMap(([holds, purpose, command]) => (holds ? [{ purpose, command }] : []));

export const present = (...values: (string | false | undefined)[]): string[] =>
  values.filter((value): value is string => Boolean(value));

/** Whether a name from a manifest can go into a command as it is, in any shell. */
export const isPlainWord = (word: string): boolean => /^[\w@.][\w@./-]*$/.test(word);
