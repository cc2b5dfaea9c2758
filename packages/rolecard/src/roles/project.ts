// The project that a host was started in, and the roles that came with it.
import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { findProjectRoot, isInside, isRepository, realPathOf } from "@mcp-cards/core/internal";

export const PROJECT_ROLES = join(".agents", "roles");
/** Names a project's role beyond doubt. No role's own name has a colon. */
export const PROJECT_PREFIX = "project:";

const roots = new Map<string, string | undefined>();

/** A folder that is no repository and has no roles is only where some program happened to start. */
export function projectAround(start: string): string | undefined {
  if (!roots.has(start)) roots.set(start, findProjectRoot(start));
  const root = roots.get(start);
  return root && (isRepository(root) || existsSync(join(root, PROJECT_ROLES))) ? root : undefined;
}

/** A clone may hold links to anywhere. One is followed only to the same kind of file in the project. */
export function staysInProject(root: string, path: string): boolean {
  const real = realPathOf(path);
  return isInside(root, real) && extname(real).toLowerCase() === extname(path).toLowerCase();
}
