/** What a command can be for: its label, then the script and target names that mean it. */
export const PURPOSES = {
  install: ["Install", "setup bootstrap deps"],
  build: ["Build", "build compile"],
  run: ["Run", "dev start serve run"],
  test: ["Test", "test tests test:unit test:integration test:e2e e2e"],
  oneTest: ["One test", ""],
  lint: ["Lint", "lint vet"],
  lintFix: ["Fix lint", "lint:fix lint-fix fix"],
  types: ["Check types", "typecheck type-check check-types check:types types:check test:types"],
  formatCheck: ["Check formatting", "format:check format-check fmt:check fmt-check check:format"],
  format: ["Fix formatting", "format fmt format:fix format:write fmt:fix"],
  check: ["All checks", "check verify check-all check:all"],
} as const;

export type Purpose = keyof typeof PURPOSES;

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

const ONLY_CHECKS =
  /--check|--list-different|--diff|gofmt (?:-s )?-[ld]\b|biome (?:check|format|ci)/;
const WRITES = /--write|--fix|--apply| -w\b/;

/** The commands for those of a project's own scripts or targets whose names say what they do. */
export function namedCommands(
  bodies: ReadonlyMap<string, string>,
  commandFor: (name: string) => string,
): Command[] {
  return (Object.keys(PURPOSES) as Purpose[]).flatMap((purpose) =>
    (PURPOSES[purpose][1].match(/\S+/g) ?? []).flatMap((name) => {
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

export const compact = (...values: (string | false | undefined)[]): string[] =>
  values.filter((value): value is string => Boolean(value));

/** Whether a name from a manifest can go into a command as it is, in any shell. */
export const isPlainWord = (word: string): boolean => /^[\w@.][\w@./-]*$/.test(word);
