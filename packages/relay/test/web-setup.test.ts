import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { binOf, run, start } from "../../../test/support/commands.js";
import { repository, tempFolder } from "../../../test/support/folders.js";
import { startRelay } from "../src/server.js";
import { sqlite } from "./databases.js";
import { visitor } from "./visitor.js";

const PLACEHOLDER = ["node", "/path/to/mcp-cards/packages/agent-card/dist/bin.js"];

/** The program in the host entry that the first account is shown. */
async function programShown({ origin, setupUrl }) {
  const browser = visitor([origin]);
  await browser.redeem(setupUrl, { name: "Ana" });
  const { text } = await browser.get("/paired");
  const entry = /<pre>(\{[^<]*)/.exec(text)[1].replaceAll("&quot;", '"');
  const { command, args } = JSON.parse(entry).mcpServers["agent-card"];
  return [command, ...args];
}

it.each([
  [{ RELAY_AGENT_COMMAND: " npx -y  our-card " }, ["npx", "-y", "our-card"]],
  [{ RELAY_AGENT_COMMAND: '["node","/a b/bin.js"]' }, ["node", "/a b/bin.js"]],
  [{}, ["node", binOf("agent-card")]],
  [{ RELAY_PUBLIC_URL: "https://relay.example" }, PLACEHOLDER],
])("with %j, has people launch %j", async (settings, program) => {
  const relay = await startRelay({ env: { ...(await sqlite()), PORT: "0", ...settings } });
  onTestFinished(relay.close);
  expect(await programShown(relay)).toEqual(program);
});

it.each([
  ["beside it", ["relay", "agent-card"]],
  ["nowhere", ["relay"]],
])("in an install from git, which links no packages, finds agent-card %s", async (_, packages) => {
  const root = realpathSync(tempFolder());
  for (const name of packages) {
    for (const part of ["package.json", "dist"]) {
      const path = join("packages", name, part);
      cpSync(join(repository, path), join(root, path), { recursive: true });
    }
  }
  const driver = join("node_modules", "better-sqlite3");
  mkdirSync(dirname(join(root, driver)));
  symlinkSync(realpathSync(join(repository, driver)), join(root, driver), "junction");
  const database = await sqlite();
  const { match } = await start(join(root, "packages/relay/dist/bin.js"), [], {
    // pnpm's NODE_PATH would lead back to this checkout.
    env: { ...database, PORT: "0", NODE_PATH: "" },
    ready: /listening on (\S+)\n/,
  });
  const added = await run(binOf("relay"), ["account", "add", "Ana", "--json"], { env: database });
  const { signInUrl } = JSON.parse(added.stdout);
  expect(await programShown({ origin: match[1], setupUrl: signInUrl })).toEqual(
    packages.includes("agent-card")
      ? ["node", join(root, "packages/agent-card/dist/bin.js")]
      : PLACEHOLDER,
  );
});
