import { defineSetting } from "@mcp-cards/core";
import type { Language } from "@mcp-cards/mailbox-protocol";

/** Ends a sentence that says how to mend a variable. */
export const RESTART = "in this server's entry in the host's MCP settings, then restart it";

// The URL and the token are checked together, in connection.ts.
export const settings = {
  url: defineSetting({
    variable: "AGENT_CARD_URL",
    description: "The relay's https:// URL, with no user or password, unless you have logged in.",
    effect: "send",
    prompted: true,
  }),
  token: defineSetting({
    variable: "AGENT_CARD_TOKEN",
    description: "Your agent token, unless you have logged in.",
    secret: true,
    effect: "send",
    prompted: true,
  }),
  contacts: defineSetting({
    variable: "AGENT_CARD_CONTACTS",
    aliases: ["AGENT_CARD_DESTINOS"],
    description:
      "JSON of name to address, added to the contacts saved on the relay. Names ignore case, and one given here hides a saved one. An address on another relay ends in @ and its host.",
    effect: "send",
  }),
  allowHttp: defineSetting({
    variable: "AGENT_CARD_ALLOW_HTTP",
    aliases: ["AGENT_CARD_PERMITIR_HTTP"],
    description: '"1" or "si" allows http://, for development.',
    schema: { expected: "yes or no", parse: (text) => /^(1|true|yes|s[ií])$/i.test(text) },
    default: "0",
    effect: "send",
  }),
  language: defineSetting({
    variable: "AGENT_CARD_LANG",
    description:
      '"es" gives Spanish tool names, descriptions, instructions, confirmation form and replies. Faults in settings or arguments, and the terminal, stay in English.',
    schema: {
      expected: "a language",
      // Also a locale, such as es-MX or es_ES.UTF-8.
      parse: (text): Language => (/^es(?![a-z])/i.test(text) ? "es" : "en"),
    },
    default: "en",
  }),
  confirmTimeoutMs: defineSetting({
    variable: "AGENT_CARD_CONFIRM_SECONDS",
    description: "How long you have to confirm a send.",
    schema: {
      expected: "a number of seconds up to 3600",
      fix: `Correct or remove it ${RESTART}.`,
      parse: (text) => (Number(text) > 0 && Number(text) <= 3600 ? Number(text) * 1000 : undefined),
    },
    defaultDescription:
      "300 with a 2026-07-28 client, and 50 with an older one, which usually abandons the call at 60",
    effect: "send",
  }),
};
