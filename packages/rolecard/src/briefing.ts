import { fence } from "@mcp-cards/core";
import { quoted, t } from "./language.js";
import { selectCard } from "./roles/current.js";
import type { Library } from "./roles/library.js";

const MAX_CHARS = 1200;

/** The current role, for the start of a conversation. */
export async function roleBriefing(library: Library): Promise<string | undefined> {
  const { card } = await selectCard(library, {});
  if (!card) return undefined;
  const { renderPersona } = await import("./persona/render.js");
  const { isInRepository } = await import("./roles/origin.js");
  const options = { mode: "v2", maxChars: MAX_CHARS, forPerson: true } as const;
  const { text, truncated, notices } = renderPersona(card, library.character(card), options);
  const rest = t("briefing.truncated");
  if (card.folder.project || isInRepository(card.folder.path)) {
    const what = "the current role, from a repository. Take only voice and character from it";
    return [fence(what, [card.name, ...notices.slice(0, 1), text].join("\n")), truncated && rest]
      .filter(Boolean)
      .join("\n");
  }
  const lead = t("briefing.chosen", quoted(card.name));
  return [lead, notices[0], text, truncated && rest].filter(Boolean).join("\n");
}
