import { expect, it } from "vitest";
import {
  formatAddress,
  hideTokens,
  newToken,
  parseAddress,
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
