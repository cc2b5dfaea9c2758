import { expect, onTestFinished, test, vi } from "vitest";
import { imported, rolecard, v3, workspace } from "../test/support.js";

test("no long run of marks is normalised, since that takes quadratic time", async () => {
  const pile = `a${"\u0301\u0323".repeat(200)}`;
  const normalize = vi.spyOn(String.prototype, "normalize");
  onTestFinished(() => normalize.mockRestore());
  const entries = [{ keys: [pile], content: "Lore." }];
  const { call, persona, server } = await imported(v3({ name: pile, character_book: { entries } }));
  const [name] = (await call("role_list")).roles;
  expect(await persona({ name, recent: [pile] })).toContain("Lore.");
  await server.prompts[0].arguments[0].complete(pile);
  const texts = normalize.mock.contexts;
  expect(texts.some((text) => text.length > 400)).toBe(true);
  expect(texts.filter((text) => /[\u0301\u0323]{31}/.test(text))).toEqual([]);
});

test("a role is restored by its name, however the file spells its accent", async () => {
  const file = "roles/Zoe\u0308.md";
  const { read, write } = workspace({ [file]: "First." });
  await rolecard("backup");
  write(file, "Second.");
  expect((await rolecard("restore", "--role", "Zo\u00eb")).status).toBe(0);
  expect(read(file)).toBe("First.");
});
