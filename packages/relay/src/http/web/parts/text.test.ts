import { html } from "@mcp-cards/core";
import { expect, it } from "vitest";
import { shown, withLinks } from "./text.js";

it("spells out hidden characters, but keeps emoji whole", () => {
  expect(shown("❤️ 👩🏽‍💻 a\u200db\ufe0f")).toBe("❤️ 👩🏽‍💻 a<U+200D>b<U+FE0F>");
});

it.each([
  ["See https://a.example/x?y=1.", ["https://a.example/x?y=1"]],
  ["(http://a.example:81), https://b.example", ["http://a.example:81", "https://b.example"]],
  ["https://bank.example@other.example/", []],
  ["https://b\u0430nk.example javascript:alert(1)", []],
])("links only what reads as its own target: %s", (text, targets) => {
  const links = String(html`${withLinks(text)}`).matchAll(/href="([^"]*)"[^>]*>([^<]*)/g);
  expect([...links].map((link) => link.slice(1))).toEqual(targets.map((url) => [url, url]));
});
