import { newToken } from "@mcp-cards/mailbox-protocol";
import fc from "fast-check";
import { expect, it } from "vitest";
import { connectionFrom } from "./connection.js";
import { contactsFrom } from "./contacts.js";
import { settings } from "./settings.js";

const [token, address] = [newToken("agent"), newToken("address")];
const good = { AGENT_CARD_URL: "https://relay.example", AGENT_CARD_TOKEN: token };

it.each([
  [{ AGENT_CARD_URL: ' "HTTPS://Relay.example/" ', AGENT_CARD_TOKEN: `${token}\r\n` }, "https"],
  [{ AGENT_CARD_URL: "http://relay.example", AGENT_CARD_PERMITIR_HTTP: "sí" }, "http"],
  [{ AGENT_CARD_URL: "http://relay.example", AGENT_CARD_ALLOW_HTTP: "1" }, "http"],
])("reads a connection (%#)", (env, scheme) => {
  expect(connectionFrom({ ...good, ...env })).toEqual({ url: `${scheme}://relay.example`, token });
});

it.each([
  [{ AGENT_CARD_URL: "http://localhost:7183", AGENT_CARD_ALLOW_HTTP: "0" }, "over http://"],
  [{ AGENT_CARD_URL: "https://relay.example:hunter2@other.example" }, "reach other.example."],
  [{ AGENT_CARD_URL: "relay.example:7183" }, "not an https:// URL"],
  [{ AGENT_CARD_URL: token }, "not an https:// URL"],
  [{ AGENT_CARD_URL: `https://relay.example/${token}` }, "more than the relay's location"],
  [{ AGENT_CARD_TOKEN: address }, "holds an address"],
  [{ AGENT_CARD_TOKEN: token.slice(0, 25) }, "not an agent token"],
  [{ AGENT_CARD_TOKEN: "%TOKEN%" }, "did not expand"],
  [{ AGENT_CARD_TOKEN: " " }, "AGENT_CARD_TOKEN is not set"],
])("refuses a bad connection without repeating a secret (%#)", (env, words) => {
  const read = () => connectionFrom({ ...good, ...env });
  expect(read).toThrow(words);
  expect(read).toThrow(/^(?!.*(hunter2|agc_(agente|buzon)_\w))/);
});

it("refuses a timeout that is no number", () => {
  expect(() => settings.confirmTimeoutMs.read({ AGENT_CARD_CONFIRM_SECONDS: "soon" })).toThrow(
    "seconds",
  );
});

it.each([
  ["{}", [], []],
  [`\ufeff'{"Ana": " ${address} "}'`, ["Ana"], []],
  [`{ana:${address}}`, [], ["PowerShell"]],
  [`{"ana":"${address}",}`, [], ["not valid JSON. Write"]],
  [`["${address}"]`, [], ["not an object"]],
  [JSON.stringify({ a: address, b: 7, c: address }), ["a", "c"], ['"b" something']],
  [JSON.stringify({ a: token }), [], ["never be shared"]],
  [JSON.stringify({ [address]: "ana" }), [], ["not a token"]],
  [JSON.stringify({ ana: address, ANA: newToken("address") }), [], ["different address"]],
])("reads contacts (%#)", (value, names, faults) => {
  const contacts = contactsFrom({ AGENT_CARD_CONTACTS: value });
  const usable = [...contacts.entries.values()].filter((entry) => entry.address);
  expect(usable).toEqual(names.map((name) => ({ name, address })));
  expect(contacts.faults).toEqual(faults.map((words) => expect.stringContaining(words)));
});

it("never throws on contacts, and never repeats an address", () => {
  const piece = fc.oneof(fc.constantFrom("{", "}", '"', ":", ",", address), fc.json());
  const pairs = fc.dictionary(fc.oneof(fc.string(), piece), piece).map((o) => JSON.stringify(o));
  const soup = fc.array(piece).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(fc.oneof(pairs, soup), (value) => {
      expect(contactsFrom({ AGENT_CARD_DESTINOS: value }).faults.join()).not.toContain(address);
    }),
  );
});
