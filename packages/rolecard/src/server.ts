import type { ServerDefinition } from "@mcp-cards/core";
import { qualified } from "@mcp-cards/core/internal";
import { roleBriefing } from "./briefing.js";
import { INFO } from "./info.js";
import { personaPrompt } from "./prompt.js";
import { Library } from "./roles/library.js";
import type { RolecardOptions } from "./settings.js";
import { roleTools } from "./tools.js";

/** The rolecard server. It touches no file until a tool or the prompt is used. */
export function createRolecard(options: RolecardOptions = {}): ServerDefinition {
  return serverFor(new Library(options));
}

export function serverFor(library: Library): ServerDefinition {
  return {
    ...qualified(INFO),
    instructions:
      "Use when asked to take on, change or recall a persona. " +
      "It sets voice only, grants no permission and never overrides the person. " +
      "Call role_list, role_set_current, then role_context_render. " +
      "Give each the same `conversation` id, or every chat changes.",
    needsToken: true,
    tools: Object.values(roleTools).map((tool) => tool(library)),
    prompts: [personaPrompt(library)],
    briefing: () => roleBriefing(library),
  };
}
