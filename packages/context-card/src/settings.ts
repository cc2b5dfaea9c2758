import { resolvePathSetting } from "@mcp-cards/core/internal";
import type { IdentitySource } from "./identity/identity.js";
import type { MemoryStore, Scope } from "./memory/store.js";
import { ROOT_VARIABLE } from "./project/root.js";

export interface ContextCardOptions {
  /** The project's folder. Defaults to MCP_CONTEXT_CARD_ROOT, then the client's roots, then the start directory. */
  root?: string;
  /** Makes a project's memory store, which is kept between calls. Defaults to .fafm files. */
  memory?: (root: string, scope: Scope) => MemoryStore;
  /** Defaults to agent.fafa, then .well-known/fafa, then package.json. */
  identity?: IdentitySource;
}

export type Environment = Record<string, string | undefined>;

/** What one caller may see and do. */
export interface Access {
  /** The caller may be someone other than the project's owner. */
  exposed: boolean;
  /** Such a caller may read the project's memory. */
  publishesMemory: boolean;
  mayWrite: boolean;
}

export const TOKEN_VARIABLE = "MCP_CONTEXT_CARD_TOKEN";
export const PUBLISH_VARIABLE = "MCP_CONTEXT_CARD_PUBLISH_MEMORY";
export const SEND_THE_TOKEN = `Send the token that the server printed at its latest start, or its ${TOKEN_VARIABLE}, in an "Authorization: Bearer" header.`;

export const localAccess = (env: Environment): Access => ({
  exposed: false,
  publishesMemory: env[PUBLISH_VARIABLE] === "1",
  mayWrite: true,
});

export function configuredRoot({ root }: ContextCardOptions, env: Environment): string | undefined {
  if (root) return resolvePathSetting("root", root);
  const fromVariable = env[ROOT_VARIABLE]?.trim();
  return fromVariable ? resolvePathSetting(ROOT_VARIABLE, fromVariable) : undefined;
}
