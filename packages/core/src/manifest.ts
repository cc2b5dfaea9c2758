import { NAMESPACE } from "./namespace.js";
import type { Setting } from "./settings/setting.js";
import type { ServerDefinition, ServerInfo } from "./tools/definition.js";

/** All that a launcher, a registry or a manual needs to know of a server, without loading it. */
export interface ServerManifest extends Omit<ServerInfo, "name"> {
  /** Its command. */
  name: string;
  /** Ends the phrase "Use for: …". */
  purpose: string;
  /** What a host gives the command. */
  args?: readonly string[];
  /** Starts each variable that is this server's alone. */
  variablePrefix?: string;
  settings: Readonly<Record<string, Setting>>;
  /** Which of these its definition has. */
  briefs?: readonly ("briefing" | "notesFor")[];
  /** Loads the server, and makes its definition from the settings. */
  create(): Promise<ServerDefinition>;
}

/** The info with its command's name made into the registry's. */
export const qualified = ({ name, title, version, description }: ServerInfo): ServerInfo => ({
  name: `${NAMESPACE}/${name}`,
  title,
  version,
  description,
});
