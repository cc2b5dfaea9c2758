import { cutText, isObject, revealInvisible } from "@mcp-cards/core";
import {
  formatAddress,
  hideTokens,
  LIMITS,
  Name,
  nameKey,
  parsePastedAddress,
  tokenKind,
} from "@mcp-cards/mailbox-protocol";
import type { Environment } from "./environment.js";
import { settings } from "./settings.js";

/** Contacts from this machine's settings, by `nameKey`. */
export interface LocalContacts {
  /** One that is named but unusable has no address, so that its name reaches nobody else. */
  entries: Map<string, { name: string; address?: string }>;
  /** What is wrong with the settings, as sentences that hold no token. */
  faults: string[];
}

const EXAMPLE = '{"ana":"agc_buzon_…"}';

export function contactsFrom(env: Environment): LocalContacts {
  const contacts: LocalContacts = { entries: new Map(), faults: [] };
  for (const [variable, text] of settings.contacts.given(env)) {
    // cmd.exe keeps single quotes as part of the value.
    const value = text.replace(/^'(.*)'$/s, "$1");
    if (!value) continue;
    const parsed = parseObject(value);
    const faults =
      typeof parsed === "string"
        ? [parsed]
        : Object.entries(parsed).flatMap(([name, address]) => add(contacts, name, address) ?? []);
    contacts.faults.push(...faults.map((fault) => `${variable} ${fault}`));
  }
  return contacts;
}

/** The object in `json`, or what is wrong with it. */
function parseObject(json: string): object | string {
  try {
    const parsed: unknown = JSON.parse(json);
    if (isObject(parsed)) return parsed;
    return `is JSON, but not an object of names. Write it as ${EXAMPLE}.`;
  } catch {
    return /^\{[^":]*:[^"]*\}$/.test(json)
      ? `is not valid JSON: its double quotes are gone, as happens when PowerShell passes them to a program. Write each as \\" there, or edit the host's settings file to hold ${EXAMPLE}.`
      : `is not valid JSON. Write it as ${EXAMPLE}.`;
  }
}

/** Adds one entry, and returns its fault if it has one. */
function add({ entries }: LocalContacts, given: string, value: unknown): string | undefined {
  const shown = JSON.stringify(revealInvisible(cutText(hideTokens(given), LIMITS.nameCharacters)));
  const { data: name, error } = Name.safeParse(given);
  if (name === undefined) return `has the name ${shown}, which ${error?.issues[0]?.message}.`;
  const text = typeof value === "string" ? value.trim() : "";
  const parsed = parsePastedAddress(text);
  const address = parsed && formatAddress(parsed);
  const earlier = entries.get(nameKey(name));
  const clashes = earlier !== undefined && earlier.address !== address;
  entries.set(nameKey(name), { name, ...(address && !clashes && { address }) });
  if (tokenKind(text) === "agent")
    return `gives ${shown} an agent token, which must never be shared. Ask them to revoke it and to give you an address.`;
  if (!address)
    return `gives ${shown} something that is not an address. Copy it again: it is agc_buzon_ followed by letters and digits, and then @ and its relay if it names one.`;
  return clashes ? `gives ${shown} a second, different address. Keep one.` : undefined;
}
