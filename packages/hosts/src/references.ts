// The ways in which hosts let an entry refer to a variable or a folder.
import { homedir } from "node:os";

/** Each captures the name, and then any default. */
const PATTERNS = {
  env: /\$\{env:(\w+)\}/g,
  envWithoutDollar: /\{env:(\w+)\}/g,
  braced: /\$\{(\w+)(?::-([^}]*))?\}/g,
  bare: /\$(\w+)/g,
  folder: /\$\{(workspaceFolder|userHome)\}/g,
};

export type Reference = keyof typeof PATTERNS;

export function expand(text: string, references: Reference[], project: string): string {
  const folders: NodeJS.ProcessEnv = { workspaceFolder: project, userHome: homedir() };
  return references.reduce((filled, reference) => {
    const known = reference === "folder" ? folders : process.env;
    return filled.replace(PATTERNS[reference], (whole, name: string, fallback: unknown) => {
      return known[name] ?? (typeof fallback === "string" ? fallback : whole);
    });
  }, text);
}
