import { ERAS } from "@mcp-cards/core/testing";
import { expect, test } from "vitest";
import { connected, two } from "../test/support.js";

test.each(ERAS)("a %s host is offered personas as a prompt, with completion", async (era) => {
  const { server, call } = two();
  const { client } = await connected(server, era);
  const get = async (args) =>
    (await client.getPrompt({ name: "persona", arguments: args })).messages[0].content.text;
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(["persona"]);
  const ref = { type: "ref/prompt", name: "persona" };
  expect(
    (await client.complete({ ref, argument: { name: "name", value: "b" } })).completion.values,
  ).toEqual(["B"]);
  expect(await get({ name: "A", mode: "v1" })).toMatch(/\n\n\[Persona\]\n# A\nx\n## B\ny$/);
  await expect(get({})).rejects.toThrow("No role is current");
  await expect(get({ name: "C" })).rejects.toThrow("Choose one of: A, B");
  await expect(get({ name: "A", mode: "v3" })).rejects.toThrow("v1 or v2");
  await call("role_set_current", { name: "B" });
  expect(await get({ name: "", conversation: "" })).toContain("I am B");
});
