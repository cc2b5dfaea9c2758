import { TOKEN_FORMS } from "@mcp-cards/core/internal";
import type { JsonNode } from "../../json/node.js";
import { quote } from "../../json/quote.js";
import { looksPrivate } from "../../network/addresses.js";
import { placeholdersIn } from "./formats.js";
import { broken, type Observed } from "./rule.js";

/** Credentials with a well-known form. The report hides these wherever they turn up. */
export const SECRET_FORMS = [
  ...Object.values(TOKEN_FORMS),
  /(?<=\bBearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/-]{20,}/g,
  /(?<=:\/\/)[^\s/?#@:{}"]{0,200}:[^\s/?#@{}"]{1,500}(?=@)/g,
  /(?<=[?&](?:access[_-]?token|api[_-]?key|token|secret|client_secret|password|key)=)[^\s&#{}"]{8,}/gi,
];

/** Names the places, and never the values. */
export function secretsIn(root: JsonNode): Observed {
  return root.everything().map((node) => {
    if (SECRET_FORMS.some((form) => (node.text?.search(form) ?? -1) >= 0))
      return broken(`${node.path} holds what looks like a credential.`);
    if (node.get("isSecret").value !== true) return undefined;
    return [node.get("value"), node.get("default")].map(
      ({ text, path }) =>
        Boolean(text) &&
        placeholdersIn(text).length === 0 &&
        broken(`${path} gives a secret input a literal value.`),
    );
  });
}

export function privateHostsIn(root: JsonNode): Observed {
  return root.everything().map(({ text = "", path }) => {
    if (!/^(?:https?|wss?):\/\//i.test(text) || !URL.canParse(text)) return undefined;
    const { hostname } = new URL(text);
    const isPrivate = !hostname.includes("{") && looksPrivate(hostname);
    return isPrivate && broken(`${path} names the private host ${quote(hostname)}.`);
  });
}
