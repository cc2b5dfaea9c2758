import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { parseRange } from "@mcp-cards/core/internal/network";
import { expect, it, onTestFinished, vi } from "vitest";
import { guardedClient } from "./client.js";

// No lookup leaves loopback, whichever resolver the client takes.
const dns = vi.hoisted(() => ({ servers: [] }));
vi.mock("node:dns/promises", async (original) => ({
  lookup: () => Promise.reject(new Error("The system's resolver was asked.")),
  Resolver: class extends (await original()).Resolver {
    constructor(options) {
      super(options);
      this.setServers(dns.servers);
    }
  },
}));

/** A server on loopback, which counts the connections that reach it. */
async function mock(handler = (_request, response) => response.end("hello")) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  const connected = vi.fn();
  await once(server.on("connection", connected), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { port: server.address().port, connected };
}

function clientWith(ranges, resolve = async () => ["127.0.0.1"]) {
  const stopping = new AbortController();
  const client = guardedClient(ranges.map(parseRange), stopping.signal, resolve);
  onTestFinished(() => client.close());
  const reasonFor = (...given) => client.request(...given).catch(({ reason }) => reason);
  return { ...client, stopping, reasonFor };
}

it("posts to an allowed network over plain HTTP, at the address that it resolved once", async () => {
  const { port } = await mock((request, response) => {
    response.writeHead(418, { "x-host": request.headers.host, "x-url": request.url });
    request.pipe(response);
  });
  const resolve = vi.fn(async () => ["127.0.0.1"]);
  const reply = await clientWith(["127.0.0.1"], resolve).request(`http://peer.test:${port}/a?b`, {
    method: "POST",
    body: "¿Sí?",
  });
  expect(reply).toMatchObject({
    status: 418,
    headers: { "x-host": `peer.test:${port}`, "x-url": "/a?b" },
  });
  expect(reply.body.toString()).toBe("¿Sí?");
  expect(resolve.mock.calls).toEqual([["peer.test"]]);
});

it.for(["127.0.0.1", "127.1", "0x7f.0.0.1", "2130706433", "[::ffff:127.0.0.1]", "peer.test"])(
  "does not connect to %s by default, or when another network is allowed",
  async (host) => {
    const { port, connected } = await mock();
    for (const ranges of [[], ["127.0.0.2/32"]])
      expect(await clientWith(ranges).reasonFor(`https://${host}:${port}/`)).toBe(
        "private_address",
      );
    expect(connected).not.toHaveBeenCalled();
  },
);

it("refuses a name if any of its addresses is private, and judges each new answer", async () => {
  const { port, connected } = await mock((_request, response) =>
    response.setHeader("connection", "close").end(),
  );
  const answers = [["127.0.0.1"], ["127.0.0.1", "127.0.0.2"], ["127.0.0.2"], []];
  const { request, reasonFor } = clientWith(["127.0.0.1/32"], async () => answers.shift());
  const url = `http://peer.test:${port}/`;
  expect((await request(url)).status).toBe(200);
  expect([await reasonFor(url), await reasonFor(url), await reasonFor(url)]).toEqual([
    "private_address",
    "private_address",
    "unknown_host",
  ]);
  expect(connected).toHaveBeenCalledTimes(1);
});

it.for([
  ["http://peer.test/", "not_https"],
  ["https://ana:secret@peer.test/", "bad_url"],
  ["ftp://peer.test/", "bad_url"],
  ["peer.test", "bad_url"],
  [`https://peer.test/${"a".repeat(5000)}`, "bad_url"],
])("judges a URL without a lookup: %#", ([url, reason]) => {
  expect(() => clientWith([]).check(url)).toThrow(reason);
});

it("follows no redirect", async () => {
  const target = await mock();
  const { port } = await mock((_request, response) =>
    response.writeHead(307, { location: `http://127.0.0.1:${target.port}/` }).end(),
  );
  expect(await clientWith(["127.0.0.1"]).reasonFor(`http://127.0.0.1:${port}/`)).toBe("redirected");
  expect(target.connected).not.toHaveBeenCalled();
});

it("limits a reply's size and time, and ends a wait when the relay stops", async () => {
  const { port } = await mock(({ url }, response) => response.write("a".repeat(url.length)));
  const { reasonFor, stopping } = clientWith(["127.0.0.1"], () => new Promise(() => {}));
  const url = `http://127.0.0.1:${port}/`;
  expect(await reasonFor(`${url}long`, { maxReplyBytes: 4 })).toBe("reply_too_large");
  expect(await reasonFor(url, { timeoutMs: 50 })).toBe("timed_out");
  expect(await reasonFor(`http://peer.test:${port}/`, { timeoutMs: 50 })).toBe("timed_out");
  const waiting = reasonFor(url, { timeoutMs: 600_000 });
  stopping.abort();
  expect(await waiting).toBe("timed_out");
});

it("does not fall back to plain HTTP for a server that speaks no TLS", async () => {
  const handler = vi.fn();
  const { port } = await mock(handler);
  expect(await clientWith(["127.0.0.1"]).reasonFor(`https://peer.test:${port}/`)).toBe(
    "bad_certificate",
  );
  expect(handler).not.toHaveBeenCalled();
});

it("drops a connection whose TLS never begins when it is closed", async () => {
  const server = createTcpServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const { reasonFor, close } = clientWith(["127.0.0.1"]);
  const waiting = reasonFor(`https://127.0.0.1:${server.address().port}/`);
  const [socket] = await once(server, "connection");
  socket.on("error", () => {}).resume();
  await close();
  // undici's own limit on connecting is ten seconds.
  await vi.waitFor(() => expect(socket.destroyed).toBe(true), 5000);
  expect(await waiting).toBe("unreachable");
});

it("looks each name up in DNS by default, past names that get no answer", async () => {
  // It answers every query for an IPv4 address with 127.0.0.1, and none for a slow name.
  const server = createSocket("udp4", (query, { port }) => {
    if (query.includes("slow")) return;
    const end = query.indexOf(0, 12) + 5;
    const count = Number(query[end - 3] === 1);
    const header = Buffer.from([query[0], query[1], 129, 128, 0, 1, 0, count, 0, 0, 0, 0]);
    const record = Buffer.from("c00c000100010000000000047f000001".repeat(count), "hex");
    server.send([header, query.subarray(12, end), record], port, "127.0.0.1");
  }).bind(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  dns.servers = [`127.0.0.1:${server.address().port}`];
  const stopping = new AbortController();
  const client = guardedClient([], stopping.signal);
  const reasonFor = (host) => client.request(`https://${host}/`).catch(({ reason }) => reason);
  const slow = [..."12345678"].map((number) => reasonFor(`slow${number}.test`));
  for (const host of ["peer.test", "localhost"])
    expect(await Promise.race([reasonFor(host), ...slow])).toBe("private_address");
  stopping.abort();
  await Promise.all([client.close(), ...slow]);
});
