// The project that a host was started in, and the roles that came with it.
import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { findProjectRoot, isInside, isRepository, realPathOf } from "@mcp-cards/core/internal";

export const PROJECT_ROLES = join(".agents", "roles");
/** Selects the project's role over the person's of the same name. No role name has a colon. */
export const PROJECT_PREFIX = "project:";

const roots = new Map<string, string | undefined>();

/** The project's root. A folder counts as a project only if it is a repository or has roles. */
export function findProject(start: string): string | undefined {
  if (!roots.has(start)) roots.set(start, findProjectRoot(start));
  const root = roots.get(start);
  return root && (isRepository(root) || existsSync(join(root, PROJECT_ROLES))) ? root : undefined;
}

/** A clone may hold links to anywhere. One is followed only to the same kind of file in the project. */
export function isSafeProjectFile(root: string, path: string): boolean {
  const real = realPathOf(path);
  return isInside(root, real) && extname(real).toLowerCase() === extname(path).toLowerCase();
}
