import type { Language } from "@mcp-cards/mailbox-protocol";
import { badSetting, type Environment, RESTART } from "./environment.js";

/** Also takes a locale, such as `es-MX` or `es_ES.UTF-8`. */
export const languageFrom = (env: Environment): Language =>
  /^es(?![a-z])/i.test(env.AGENT_CARD_LANG?.trim() ?? "") ? "es" : "en";

export function confirmTimeoutFrom(env: Environment): number | undefined {
  const value = env.AGENT_CARD_CONFIRM_SECONDS?.trim();
  if (!value) return undefined;
  if (Number(value) > 0 && Number(value) <= 3600) return Number(value) * 1000;
  throw badSetting(
    "invalid_setting",
    "AGENT_CARD_CONFIRM_SECONDS is not a number of seconds up to 3600.",
    `Correct or remove it ${RESTART}.`,
  );
}
