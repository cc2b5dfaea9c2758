import type { Setting, UsageError } from "@mcp-cards/core";
import { hideTokens, tokenKind } from "@mcp-cards/mailbox-protocol";
import { badSetting, type Environment } from "./environment.js";
import { savedLogin } from "./saved-login.js";
import { RESTART, settings } from "./settings.js";

export interface Connection {
  /** Without a closing slash. */
  url: string;
  token: string;
}

/** Throws an error that names the setting to mend. It never repeats a setting's value. */
export function connectionFrom(env: Environment): Connection {
  const saved = settings.token.read(env) ? undefined : savedLogin();
  if (!saved) return { url: relayUrl(env), token: agentToken(env) };
  // The saved token goes only to the relay that it was paired with, over http:// if that was allowed.
  if (!settings.url.read(env) || relayUrl(env, true) === saved.url) return saved;
  throw badSetting(
    "other_relay",
    "AGENT_CARD_URL is not the relay that this machine is paired with, and AGENT_CARD_TOKEN is not set.",
    `Remove the first or set the second ${RESTART}.`,
  );
}

function required(
  env: Environment,
  { variable: name, read }: Setting<string | undefined>,
  meaning: string,
): string {
  // cmd.exe keeps the quotes of `set NAME="value"`.
  const value = read(env)?.replace(/^(["'])(.*)\1$/, "$2");
  const next = `Set it to ${meaning} ${RESTART}.`;
  if (!value) {
    const orPair =
      "Or leave AGENT_CARD_TOKEN unset, and run `agent-card login URL` on this machine.";
    throw badSetting("setting_missing", `${name} is not set.`, `${next} ${orPair}`);
  }
  if (/^\$\{.*\}$|^\$\w+$|^%\w+%$/.test(value)) {
    const message = `${name} holds a variable that the host did not expand.`;
    throw badSetting("unexpanded_variable", message, next);
  }
  return value;
}

function relayUrl(env: Environment, allowHttp = settings.allowHttp.read(env)): string {
  const value = required(env, settings.url, "the relay's https:// URL");
  return checkedUrl(value, {
    what: settings.url.variable,
    allowHttp,
    howToAllow: "set AGENT_CARD_ALLOW_HTTP=1",
  });
}

export function checkedUrl(
  value: string,
  { what, allowHttp, howToAllow }: { what: string; allowHttp: boolean; howToAllow: string },
): string {
  const refuse = (fault: string, next: string): UsageError =>
    badSetting("invalid_url", `${what} ${fault}.`, next);
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !["https:", "http:"].includes(url.protocol))
    throw refuse("is not an https:// URL", "Write it as https://relay.example.com.");
  if (url.username || url.password) {
    throw refuse(
      `holds a user or password, and would really reach ${url.host}`,
      "If that is your relay, remove everything up to the @. If not, do not use this URL.",
    );
  }
  if (url.protocol === "http:" && !allowHttp) {
    throw refuse(
      `would reach ${url.host} over http://, where the token can be read on the way`,
      `Use https://. For a relay on this machine, ${howToAllow}.`,
    );
  }
  if (url.search || url.hash || hideTokens(value) !== value)
    throw refuse("holds more than the relay's location", "Remove the query, fragment or token.");
  return url.origin + url.pathname.replace(/(?<!\/)\/+$/, "");
}

function agentToken(env: Environment): string {
  const token = required(env, settings.token, "your agent token");
  const kind = tokenKind(token);
  if (kind === "agent") return token;
  if (kind === "address") {
    throw badSetting(
      "token_is_address",
      "AGENT_CARD_TOKEN holds an address, which can only leave cards.",
      "Put your own agent token (agc_agente_…) there. Addresses go in AGENT_CARD_CONTACTS.",
    );
  }
  throw badSetting(
    "invalid_token",
    "AGENT_CARD_TOKEN is not an agent token.",
    "Copy it again, whole: it is agc_agente_ followed by letters and digits.",
  );
}
