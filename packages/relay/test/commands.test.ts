import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { folderState } from "@mcp-cards/core/testing";
import { expect, it, onTestFinished } from "vitest";
import { binOf, freePort, run, start } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { tempFolder } from "../../../test/support/folders.js";
import { findProgram, opensslPath } from "../../../test/support/programs.js";
import { NO_LIMITS, sendUnderLoad, wholeInbox } from "./load.js";
import { visitor } from "./visitor.js";
import { apiAt, clientOf, eventually, idIn, world, YES } from "./world.js";

const relay = binOf("relay");
const agentCard = binOf("agent-card");
const addAccount = async (env, name) =>
  JSON.parse((await run(relay, ["account", "add", name, "--json"], { env })).stdout);

it("carries a request and its answer between two agent-card processes", async () => {
  const home = tempFolder();
  const env = { XDG_DATA_HOME: home, HOME: home, LOCALAPPDATA: home };
  const ready = /listening on (\S+)\n.*relay account add NAME/;
  const { match, child, output } = await start(relay, [], { env: { ...env, PORT: "0" }, ready });
  const origin = match[1];
  const [ana, ben] = await Promise.all([addAccount(env, "Ana"), addAccount(env, "Ben")]);
  expect(ana).toEqual({
    name: "Ana",
    agentToken: expect.stringMatching(/^agc_agente_[A-Za-z0-9]{32}$/),
    address: expect.stringMatching(/^agc_buzon_[A-Za-z0-9]{32}$/),
    signInUrl: expect.stringContaining(`${origin}/sign-in/`),
  });
  const settingsOf = ({ agentToken }) => ({
    AGENT_CARD_URL: origin,
    AGENT_CARD_PERMITIR_HTTP: "si",
    AGENT_CARD_TOKEN: agentToken,
    AGENT_CARD_CONTACTS: JSON.stringify({ ben: ben.address }),
  });
  const launch = (who, era) =>
    clientOf({ script: agentCard, env: settingsOf(who) }, { era, answer: () => YES });
  const [asker, helper] = await Promise.all([launch(ana, "legacy"), launch(ben, "modern")]);

  await asker.call("send_card", { to: "ben", title: "Port?", body: "Which?", kind: "request" });
  expect((await run(agentCard, ["unread"], { env: settingsOf(ben) })).stdout).toBe("1\n");
  const id = idIn((await helper.call("inbox")).text);
  expect((await helper.call("read_card", { id })).text).toContain("> Which?");
  const waiting = asker.call("inbox", { wait_seconds: 50 });
  await helper.call("send_card", { reply_to: id, title: "8080", body: "Use 8080." });
  const answer = await asker.call("read_card", { id: idIn((await waiting).text) });
  expect(answer.text).toContain("> Use 8080.");
  expect((await asker.call("sent_cards")).text).toContain("picked up");

  expect(output()).not.toMatch(/[0-9a-f]{48}/);
  const files = folderState(home);
  const everything = output() + Object.values(files).join();
  for (const secret of [ana.agentToken, ben.address, ana.signInUrl.split("#")[1]])
    expect(everything).not.toContain(secret);
  if (process.platform === "win32") return;
  for (const name of Object.keys(files)) expect(statSync(join(home, name)).mode & 0o077).toBe(0);
  child.kill("SIGTERM");
  expect((await once(child, "exit"))[0]).toBe(0);
});

it("loses no acknowledged card to kill -9 under load, and retries add no copy", async () => {
  const env = { RELAY_DATA_DIR: tempFolder(), PORT: String(await freePort()), ...NO_LIMITS };
  const launch = () => start(relay, [], { env, ready: /listening/ });
  const { address, agentToken: token } = await addAccount(env, "Ben");
  const api = apiAt(`http://127.0.0.1:${env.PORT}`);

  let { child } = await launch();
  const load = sendUnderLoad([api], address);
  for (let kills = 0; kills < 3 * DRILL_FACTOR; kills++) {
    await load.progress();
    child.kill("SIGKILL");
    await once(child, "exit");
    ({ child } = await launch());
  }
  await load.progress();
  await load.stop();
  expect(new Set(load.failures)).toEqual(new Set(["no answer"]));
  expect(await wholeInbox(api, token)).toEqual([...load.acknowledged].sort());
});

it.skipIf(!opensslPath)(
  "works over HTTPS, survives a lost reply, and refuses a certificate that it does not trust",
  async () => {
    const { origin, inboxOf, ana, ben } = await world();
    const folder = tempFolder();
    const options =
      "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
    execFileSync(opensslPath, options.split(" "), {
      cwd: folder,
      stdio: "ignore",
    });
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));
    let posts = 0;
    const proxy = createServer({ key, cert }, (incoming, outgoing) => {
      const { method, headers, url } = incoming;
      const forwarded = request(origin + url, { method, headers }, (answer) => {
        if (method === "POST" && ++posts === 1) return outgoing.destroy();
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      });
      incoming.pipe(forwarded);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => proxy.close().closeAllConnections());
    await once(proxy, "listening");
    const env = {
      AGENT_CARD_URL: `https://127.0.0.1:${proxy.address().port}`,
      AGENT_CARD_TOKEN: ana.token,
    };

    const trusting = { ...env, NODE_EXTRA_CA_CERTS: join(folder, "cert.pem") };
    const { call } = await clientOf({ script: agentCard, env: trusting });
    const { text } = await call("send_card", { to: "ben", title: "Over TLS", body: "b" });
    expect([text, posts]).toEqual([expect.stringMatching(/^Sent/), 2]);
    expect((await inboxOf(ben)).cards).toMatchObject([{ id: idIn(text) }]);
    expect(await run(agentCard, ["unread"], { env })).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("NODE_EXTRA_CA_CERTS"),
    });
  },
);

it("manages accounts, and explains what it cannot do", async () => {
  const env = { RELAY_DATA_DIR: tempFolder() };
  const account = (...args) => run(relay, ["account", ...args], { env });
  expect((await account("add", "小雨")).stdout).toMatch(/agc_agente_.*agc_buzon_.*7183\/sign-in/s);
  expect((await account("add", "小雨")).status).toBe(1);
  await account("disable", "小雨");
  expect((await account("list")).stdout).toMatch(/^小雨\t.*disabled\n$/);
  expect((await account("reset", "小雨", "--json")).stdout).toContain("agc_agente_");
  expect((await run(relay, ["serve"], { env })).status).toBe(2);

  const damaged = join(env.RELAY_DATA_DIR, "relay.db");
  writeFileSync(damaged, "not a database, but someone's file");
  expect(await account("list")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(damaged),
  });
  expect(readFileSync(damaged, "utf8")).toBe("not a database, but someone's file");
});

// The `script` of util-linux lends a terminal.
const scriptPath = process.platform === "linux" && findProgram(["script"]);
it.skipIf(!scriptPath)("prints the link for the first account on a terminal", async () => {
  const env = { ...process.env, RELAY_DATA_DIR: tempFolder(), PORT: "0", SHELL: "/bin/sh" };
  const child = spawn(scriptPath, ["-qc", 'exec "$NODE" "$RELAY"', "/dev/null"], {
    env: { ...env, NODE: process.execPath, RELAY: relay },
  });
  onTestFinished(async () => {
    child.stdin.write("\x03");
    await once(child, "exit");
  });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await eventually(() => expect(output).toContain("Or run"));
  const [link, origin] = /(http:\S+)\/setup\/link#\w+/.exec(output);
  expect((await visitor([origin]).redeem(link, { name: "Ana" })).to).toBe("/");
});
