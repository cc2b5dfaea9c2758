import type { Prompt } from "@mcp-cards/core";
import { refusal, t } from "./language.js";
import { MODES } from "./markdown/markers.js";
import { selectCard } from "./roles/current.js";
import type { Library } from "./roles/library.js";

// A person who picks a persona wants all of it, so this is far above the tool's default.
const MAX_PROMPT_CHARS = 50_000;

export function personaPrompt(baseLibrary: Library): Prompt {
  return {
    name: "persona",
    title: "Take on a persona",
    description: "Puts a role card into this conversation. The current role stays as it is.",
    arguments: [
      {
        name: "name",
        description: "The role; leave empty for the current one",
        complete: (typed) => baseLibrary.search(typed),
      },
      { name: "user", description: "What the character calls you" },
      {
        name: "mode",
        description: "v1 or v2 (the default)",
        complete: (typed) => MODES.filter((mode) => mode.startsWith(typed)),
      },
      { name: "conversation", description: "The conversation whose current role to use" },
    ],
    render: async (args, call) => {
      const library = await baseLibrary.forCall(call);
      const mode = MODES.find((one) => one === (args.mode || "v2"));
      if (!mode) throw refusal("invalid_arguments.mode");
      if (args.name?.trim()) await library.require(args.name);
      const { card, notice } = await selectCard(library, args);
      const { renderPersona } = await import("./persona/render.js");
      const options = { mode, maxChars: MAX_PROMPT_CHARS, user: args.user, forPerson: true };
      const { text, notices = [] } =
        (card && renderPersona(card, library.character(card), options)) ?? {};
      if (!text) {
        const cause = card ? (notices[0] ?? t("role.no_text")) : (notice ?? t("role.none"));
        throw refusal("no_persona.prompt", cause);
      }
      const lead = t("prompt.lead");
      return [lead, notice, ...notices, text].filter(Boolean).join("\n\n");
    },
  };
}
