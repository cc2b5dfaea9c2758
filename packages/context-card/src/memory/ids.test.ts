import { expect, it } from "vitest";
import { idFor } from "./ids.js";

it("gives the ids that files already rely on", () => {
  expect(["User's name is Alex", "发布前先跑lint检查", "🚀"].map(idFor)).toMatchInlineSnapshot(`
    [
      "user-s-name-is-alex-ujg777",
      "发布前先跑lint检查-2xgfpy",
      "fact-afka3g",
    ]
  `);
});

it("gives one id however an editor spelt the text", () => {
  expect(idFor("Zoe\u0308’s\u00a0desk — left\n")).toBe(idFor("Zoë's desk - left"));
});
