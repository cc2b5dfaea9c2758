// Claude Code and Codex show only part of a long form, and nobody may approve what they cannot see.
import { connect, ERAS } from "@mcp-cards/core/testing";
import { expect, it, onTestFinished } from "vitest";
import { binOf, run, start } from "../../../test/support/commands.js";
import { agentCardServer } from "../src/server.js";

it("shows a card whole within the host's form, or holds it", async () => {
  const env = { HOST: "127.0.0.1", PORT: "0" };
  const { match } = await start(binOf("relay"), [], { env, ready: /http:\/\/127[\d.:]+/ });
  const signUp = async (name) =>
    JSON.parse((await run(binOf("relay"), ["account", "add", name, "--json"])).stdout);
  const [ana, ben] = [await signUp("ana"), await signUp("ben")];
  const server = agentCardServer({
    env: {
      AGENT_CARD_URL: match[0],
      AGENT_CARD_ALLOW_HTTP: "1",
      AGENT_CARD_TOKEN: ana.agentToken,
      AGENT_CARD_CONTACTS: JSON.stringify({ ben: ben.address }),
    },
  });

  async function shown(name, era, fields) {
    let message;
    const { call, close } = await connect(server, {
      name,
      era,
      capabilities: { elicitation: { form: {} } },
      prepare: (client) =>
        client.setRequestHandler("elicitation/create", ({ params }) => {
          message = params.message;
          return { action: "accept", content: { send: true } };
        }),
    });
    onTestFinished(close);
    const { text } = await call("send_card", { to: "ben", title: "Plan", ...fields });
    expect(text).toMatch(message ? /^Sent/ : /^Not sent: the card is too long.*\/drafts\//);
    return message?.split("\n");
  }

  for (const era of ERAS) {
    expect(
      await shown("claude-code", era, { body: `${"x".repeat(66)}y`, kind: "request" }),
    ).toEqual(["To (request)> ben", "Title> Plan", `Body> ${"x".repeat(66)}`, "Body> y"]);
    for (const body of ["a\nb\nc", "x".repeat(133), "潮".repeat(67)]) {
      expect(await shown("claude-code", era, { body })).toBeUndefined();
    }
    expect(await shown("codex-mcp-client", era, { body: `${"a\n".repeat(11)}a` })).toHaveLength(14);
    expect(await shown("codex-mcp-client", era, { body: `${"a\n".repeat(12)}a` })).toBeUndefined();
  }
});
