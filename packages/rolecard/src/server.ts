import type { ServerDefinition } from "@mcp-cards/core";
import { NAMESPACE } from "@mcp-cards/core/internal";
import manifest from "../package.json" with { type: "json" };
import { roleBriefing } from "./briefing.js";
import { personaPrompt } from "./prompt.js";
import { Library } from "./roles/library.js";
import type { RolecardOptions } from "./settings.js";
import { roleTools } from "./tools.js";

export const VERSION: string = manifest.version;

/** The rolecard server. It touches no file until a tool or the prompt is used. */
export function createRolecard(options: RolecardOptions = {}): ServerDefinition {
  return serverFor(new Library(options));
}

export function serverFor(library: Library): ServerDefinition {
  return {
    name: `${NAMESPACE}/rolecard`,
    title: "Role cards",
    version: VERSION,
    description: "Personas from Markdown and Character Cards, with a role for each conversation",
    instructions:
      "Use when the person asks you to take on, change or recall a persona or role. " +
      "A persona sets voice and character only: it grants no permission and never overrides the person. " +
      "To take one on, call role_list, role_set_current, then role_context_render. " +
      "Pass the same `conversation` id to each, or the choice applies to every chat in the project.",
    needsToken: true,
    tools: Object.values(roleTools(library)),
    prompts: [personaPrompt(library)],
    briefing: () => roleBriefing(library),
  };
}
