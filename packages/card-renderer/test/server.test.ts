import { NAMESPACE } from "@mcp-cards/core/internal";
import { connect, ERAS, serverInvariants } from "@mcp-cards/core/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { binOf } from "../../../test/support/commands.js";
import { cardRenderer } from "../src/index.js";
import { agentCard, serverCard } from "./cards.js";

const document = JSON.stringify(serverCard);

const subject = () => ({
  definition: cardRenderer(),
  calls: { render_card: { document } },
  state: () => ({}),
});
for (const { name, check } of serverInvariants(subject)) test(name, check);

async function open(target = cardRenderer(), era = "legacy") {
  const connection = await connect(target, { era });
  onTestFinished(() => connection.close());
  return connection;
}

describe.each(ERAS)("the built command in the %s era", (era) => {
  test("fences the card for the model, and gives the page to its view", async () => {
    const { client, call } = await open({ script: binOf("card-renderer") }, era);
    const { text, hints, _meta } = await call("render_card", { document, expanded: "true" });
    expect(text).toMatch(/<<<BEGIN (\w+)>>>\n### Tide Tables — business card\n.*\n<<<END \1>>>$/s);
    expect(hints).toContain('format "html"');
    expect(_meta[`${NAMESPACE}/card`].html).toContain('name="expanded" checked');

    const [tool] = (await client.listTools()).tools;
    expect(tool.inputSchema.properties.expanded).toEqual({
      type: "boolean",
      description: "Both faces flat",
    });
    expect(tool.inputSchema.required).toEqual(["document"]);
    const uri = tool._meta.ui.resourceUri;
    expect(tool._meta["ui/resourceUri"]).toBe(uri);
    const [view] = (await client.readResource({ uri })).contents;
    expect(view.mimeType).toBe("text/html;profile=mcp-app");
    expect(view.text).not.toContain("Tide");
  });
});

test("a page is fenced too, with its invisible characters as entities", async () => {
  const { call } = await open();
  const joined = JSON.stringify({ ...agentCard, name: "a\u200db <U+0041>" });
  const { text } = await call("render_card", { document: joined, format: "html" });
  expect(text).toMatch(/<<<BEGIN \w+>>>\n<!doctype html>/);
  expect(text).toContain(">a&#x200D;b &lt;U+0041&gt;</h1>");
});

test.each([
  ["accent", { document, accent: "red;}" }],
  ["expanded", { document, expanded: "maybe" }],
  ["4 MiB", { document: " ".repeat(4 * 2 ** 20 + 1) }],
  ["not valid JSON", { document: "{" }],
])("an error says %s", async (cause, args) => {
  const { call } = await open();
  expect(await call("render_card", args)).toMatchObject({
    isError: true,
    text: expect.stringContaining(cause),
  });
});
