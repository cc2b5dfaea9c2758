import type { Environment } from "@mcp-cards/core";
import type { IdentitySource } from "./identity/identity.js";
import type { MemoryStore, Scope } from "./memory/store.js";
import { settings } from "./settings.js";

export interface ContextCardOptions {
  /** The project's folder. Defaults to MCP_CONTEXT_CARD_ROOT, then the client's roots, then the start directory. */
  root?: string;
  /** Makes a project's memory store, which is kept between calls. Defaults to .fafm files. */
  memory?: (root: string, scope: Scope) => MemoryStore;
  /** Defaults to agent.fafa, then .well-known/fafa, then package.json. */
  identity?: IdentitySource;
}

/** What one caller may see and do. */
export interface Access {
  /** The caller may be someone other than the project's owner. */
  exposed: boolean;
  /** Such a caller may read the project's memory. */
  publishesMemory: boolean;
  mayWrite: boolean;
}

export const SEND_THE_TOKEN = `Send the token that the server printed at its latest start, or its ${settings.token.variable}, in an "Authorization: Bearer" header.`;

export const localAccess = (env: Environment): Access => ({
  exposed: false,
  publishesMemory: settings.publishMemory.read(env) === "1",
  mayWrite: true,
});
