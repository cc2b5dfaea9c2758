import { expect, it } from "vitest";
import {
  formatAddress,
  hideTokens,
  newToken,
  parseAddress,
  parsePastedAddress,
  relayName,
  tokenKind,
} from "./index.js";

const secret = newToken("address");

it.each([
  ["Relay.Example.COM", "https://relay.example.com", "relay.example.com"],
  ["https://relay.example.com:443/", "https://relay.example.com", "relay.example.com"],
  ["relay.example.com.", "https://relay.example.com", "relay.example.com"],
  ["relay.example.com:8443", "https://relay.example.com:8443", "relay.example.com:8443"],
  ["http://relay.example.com", "http://relay.example.com", "relay.example.com:80"],
  ["España.example", "https://xn--espaa-rta.example", "xn--espaa-rta.example"],
  ["http://[::1]:7183", "http://[::1]:7183", "[::1]:7183"],
])("reads the relay %s", (written, relay, name) => {
  const text = `${secret}@${written}`;
  expect(parseAddress(text)).toEqual({ secret, relay });
  expect(parseAddress(formatAddress({ secret, relay }))).toEqual({ secret, relay });
  expect([relayName(relay), tokenKind(text)]).toEqual([name, "address"]);
  expect(hideTokens(text)).toBe(`agc_buzon_…@${written}`);
});

it.each([
  "",
  "local",
  "a.example/path",
  "user@a.example",
  "a.example:99999",
  "ftp://a.example",
  "a.example'",
  "$(id)",
  "a b",
  "..",
  "a.example\n",
])("refuses the relay %j", (written) =>
  expect(parseAddress(`${secret}@${written}`)).toBeUndefined(),
);

it.each([
  ["\u00a0S@a.example\u200b\r\n", "https://a.example"],
  ["S @ https://A.example/", "https://a.example"],
  ["<mailto:S@a.example>", "https://a.example"],
  ["“S@a.example”,", "https://a.example"],
  ["`S@a.example:8443`.", "https://a.example:8443"],
  ["(S@http://[::1])", "http://[::1]"],
  ['"S".', undefined],
])("reads the pasted address %j", (text, relay) =>
  expect(parsePastedAddress(text.replace("S", secret))).toEqual({ secret, relay }),
);

it.each(["S@a.example thanks", "S@a.exam\nple", "S@", "S a.example", "S@a.example, S@b.example"])(
  "does not guess what %j means",
  (text) => expect(parsePastedAddress(text.replaceAll("S", secret))).toBeUndefined(),
);
