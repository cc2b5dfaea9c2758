import { expect, it } from "vitest";
import { renderHtml } from "../index.js";

it("draws a description's Markdown, unless it is past the limit of markup", () => {
  const drawn = (description) => renderHtml({ name: "a", markdown: true, description });
  expect(drawn("*tide*").includes("<em>tide</em>")).toBe(true);
  expect(drawn(`*tide* ${"[".repeat(200_001)}`).includes("<em>tide</em>")).toBe(false);
});
