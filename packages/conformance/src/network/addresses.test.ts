import { addressKind } from "@mcp-cards/core/internal/network";
import { expect, test } from "vitest";
import { looksPrivate } from "./addresses.js";

test.each([
  ["loopback", ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"]],
  [
    "private",
    [
      "0.0.0.0",
      "10.1.1.1",
      "172.16.0.1",
      "192.168.0.1",
      "169.254.1.1",
      "100.64.0.1",
      "224.0.0.1",
      "255.255.255.255",
    ],
  ],
  [
    "private",
    [
      "::",
      "fe80::1",
      "fd00::1",
      "::ffff:10.0.0.1",
      "::a00:1",
      "64:ff9b::a00:1",
      "2002:a00:1::",
      "not an address",
    ],
  ],
  ["public", ["203.0.114.1", "172.32.0.1", "2a00::1"]],
])("%s: %j", (kind, addresses) => {
  expect(addresses.filter((address) => addressKind(address) !== kind)).toEqual([]);
});

test("a name looks private by its form alone", () => {
  const names = [
    "db",
    "localhost",
    "wiki.corp.",
    "printer.local",
    "[fd00::1]",
    "example.com",
    "internal.example.com",
  ];
  expect(names.filter(looksPrivate)).toEqual(names.slice(0, 5));
});
