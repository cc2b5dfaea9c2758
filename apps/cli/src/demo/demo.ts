import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { withSession } from "../client.js";
import { say } from "../output.js";
import { mailbox } from "./mailbox.js";
import { heading, show, showCall } from "./narration.js";
import { Stage } from "./stage.js";

const PROJECT = {
  "AGENTS.md":
    "# Tidewatch\n\nTide forecasts for small harbours.\n\n## Testing\n\nRun `npm test`. Heights are in metres.\n\n## Releasing\n\nTag the commit.\n",
  "package.json": JSON.stringify({
    name: "tidewatch",
    version: "1.2.0",
    description: "Tide forecasts for small harbours",
  }),
};

export async function demo(): Promise<void> {
  const stage = new Stage();
  const interrupt = (): void => void stage.clear().finally(() => process.exit(1));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    for (const [name, text] of Object.entries(PROJECT))
      writeFileSync(join(stage.project, name), text);
    say(`The real servers, on an example project in ${stage.project}`);
    await instructionsAndMemory(stage);
    const origin = await identity(stage);
    await persona(stage);
    heading("A card and its answer, between two relays (agent-card on stdio, relay over HTTP)");
    await mailbox(stage);
    heading("A conformance report (conformance)");
    show(
      `conformance check ${origin}/mcp`,
      await stage.run("conformance", ["check", `${origin}/mcp`]),
    );
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    await stage.clear();
  }
  say("\nThe temporary folder is deleted. To use these yourself, run `mcp-cards install`.");
}

async function instructionsAndMemory(stage: Stage): Promise<void> {
  await withSession(stage.stdio("context-card"), {}, async (session) => {
    heading("One section of AGENTS.md (context-card on stdio)");
    await showCall(session, "read_agents_md", { section: "Testing" });
    heading("A fact that survives a restart");
    await showCall(session, "remember", { id: "clock", text: "Forecasts are stored in UTC." });
  });
  say("\nThe server has stopped. A new one starts.");
  await withSession(stage.stdio("context-card"), {}, (session) =>
    showCall(session, "recall", { id: "clock" }),
  );
}

async function identity(stage: Stage): Promise<string> {
  heading("Identity and discovery (context-card over HTTP)");
  const origin = await stage.listen("context-card");
  const transport = new StreamableHTTPClientTransport(new URL("/mcp", origin));
  await withSession(transport, {}, (session) => showCall(session, "whoami"));
  const get = async <Body>(path: string): Promise<Body> =>
    (await fetch(origin + path)).json() as Body;
  const card = await get<Record<string, string>>("/mcp/server-card");
  show("GET /mcp/server-card", `${card.name} ${card.version}: ${card.description}`);
  const { entries } = await get<{ entries: Record<string, string>[] }>(
    "/.well-known/ai-catalog.json",
  );
  show(
    "GET /.well-known/ai-catalog.json",
    entries.map(({ type, url }) => `${url} (${type})`).join("\n"),
  );
  return origin;
}

async function persona(stage: Stage): Promise<void> {
  heading("A persona (rolecard on stdio)");
  await withSession(
    stage.stdio("rolecard", { ROLECARD_MCP_HTTP_PORT: "off" }),
    {},
    async (session) => {
      const content =
        "# Harbour pilot\n\n## Voice\n\nCalm and brief. Gives the depth before the advice.\n";
      await showCall(session, "role_save", { name: "pilot", content });
      await showCall(session, "role_set_current", { name: "pilot" });
      const { blocks } = JSON.parse(await session.call("role_context_render"));
      show("role_context_render", blocks[0].text);
    },
  );
}
