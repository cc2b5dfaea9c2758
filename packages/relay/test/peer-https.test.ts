import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { binOf, freePort, run, start } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { opensslPath } from "../../../test/support/programs.js";
import { apiAt, eventually } from "./world.js";

const CERTIFICATE =
  "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";

/** A built relay with one account, behind a TLS proxy that has the certificate in `folder`. */
async function behindProxy(folder, name) {
  const PORT = String(await freePort());
  const inner = `http://127.0.0.1:${PORT}`;
  const [key, cert] = ["key.pem", "cert.pem"].map((file) => readFileSync(join(folder, file)));
  const proxy = createServer({ key, cert }, (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forwarded = request(inner + url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy, "listening");
  const host = `127.0.0.1:${proxy.address().port}`;
  const data = { RELAY_DATA_DIR: tempFolder() };
  const env = {
    ...data,
    PORT,
    RELAY_PUBLIC_URL: `https://${host}`,
    RELAY_ALLOW_NETWORKS: "127.0.0.1/32",
    NODE_EXTRA_CA_CERTS: join(folder, "cert.pem"),
  };
  await start(binOf("relay"), [], { env, ready: /listening/ });
  const added = await run(binOf("relay"), ["account", "add", name, "--json"], { env: data });
  const { agentToken: token, address } = JSON.parse(added.stdout);
  return {
    host,
    address,
    api: async (path, body) => (await apiAt(inner)(path, { token, body })).json,
  };
}

it.skipIf(!opensslPath)("carries a card between two relays behind TLS proxies", async () => {
  const folder = tempFolder();
  execFileSync(opensslPath, CERTIFICATE.split(" "), { cwd: folder, stdio: "ignore" });
  const [ana, ben] = [await behindProxy(folder, "Ana"), await behindProxy(folder, "Ben")];
  expect(ben.address).toMatch(new RegExp(`^agc_buzon_\\w{32}@${ben.host}$`));
  await ana.api("/cards", { address: ben.address, title: "Over TLS", body: "Text." });
  await eventually(async () =>
    expect((await ana.api("/sent")).cards).toMatchObject([{ delivery: "delivered" }]),
  );
  expect((await ben.api("/inbox")).cards).toMatchObject([{ from: `Ana@${ana.host}` }]);
});
