import assert from "node:assert/strict";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { serveHttp } from "../http/serve.js";
import type { ServerDefinition } from "../tools/definition.js";
import type { Awaitable } from "../tools/tool.js";
import { type Connection, connect, ERAS } from "./connect.js";
import { schemaFaults } from "./schema-faults.js";

const HOST_TEXT_LIMIT = 2048;

/** A fresh server with some data in it. */
export interface Subject {
  definition: ServerDefinition;
  /** Arguments that succeed, for every tool. Those of a tool that writes must change something. */
  calls: Record<string, Record<string, unknown>>;
  /** Everything that the server stores, by name. `folderState` does this for files. */
  state(): Awaitable<Record<string, string>>;
}

export interface Invariant {
  name: string;
  /** Rejects when the invariant is broken. */
  check(): Promise<void>;
}

/** Every file under `folder`, by its relative path. */
export function folderState(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  );
}

/** The checks that every server must pass, for any test runner. `create` is called many times. */
export function serverInvariants(create: () => Awaitable<Subject>): Invariant[] {
  const checks: Record<string, (create: () => Awaitable<Subject>) => Promise<void>> = {
    "names, titles and descriptions fit every host": checkWording,
    "schemas are ones that every host accepts": checkSchemas,
    "hints match what each tool does": checkHints,
    "both transports and both eras offer the same": checkSameEverywhere,
  };
  return Object.entries(checks).map(([name, check]) => ({ name, check: () => check(create) }));
}

async function withConnection<T>(
  opening: Promise<Connection>,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = await opening;
  try {
    return await use(connection);
  } finally {
    await connection.close();
  }
}

async function checkWording(create: () => Awaitable<Subject>): Promise<void> {
  const { definition } = await create();
  assert.match(definition.name, /^[a-z0-9.-]+\/[a-z0-9._-]+$/i);
  assert.ok(definition.description.length <= 100, "the description is over 100 characters");
  assert.ok(
    (definition.instructions ?? "").length < HOST_TEXT_LIMIT,
    "the instructions are too long",
  );
  const names = definition.tools.map(({ name }) => name);
  assert.equal(new Set(names).size, names.length, "a tool name is repeated");
  for (const { name, title, description } of definition.tools) {
    assert.match(name, /^[a-z][a-z0-9_]{0,62}$/);
    assert.ok(title.trim(), `${name} has no title`);
    assert.ok(description.trim(), `${name} has no description`);
    assert.ok(description.length < HOST_TEXT_LIMIT, `${name} has too long a description`);
  }
}

async function checkSchemas(create: () => Awaitable<Subject>): Promise<void> {
  const { definition } = await create();
  const { tools } = await withConnection(connect(definition), ({ client }) => client.listTools());
  const faults = tools.flatMap(({ name, inputSchema, outputSchema }) => [
    ...schemaFaults(inputSchema, `${name} input`),
    ...(outputSchema ? schemaFaults(outputSchema, `${name} output`) : []),
  ]);
  assert.deepEqual(faults, []);
}

async function checkHints(create: () => Awaitable<Subject>): Promise<void> {
  const { tools } = await withConnection(connect((await create()).definition), ({ client }) =>
    client.listTools(),
  );
  for (const { name, annotations: hints = {} } of tools) {
    const { definition, calls, state } = await create();
    assert.ok(calls[name], `no sample call is given for ${name}`);
    await withConnection(connect(definition), async ({ call }) => {
      const before = await state();
      const [result, sockets] = await countingSockets(() => call(name, calls[name]));
      assert.ok(!result.isError, `${name} failed: ${result.text}`);
      assert.ok(result.text, `${name} gave no text`);
      assert.ok(hints.openWorldHint || sockets === 0, `${name} used the network, against its hint`);
      const after = await state();
      if (hints.readOnlyHint) assert.deepEqual(after, before, `${name} is not read-only`);
      else
        assert.notDeepEqual(after, before, `${name} is not marked read-only, but changed nothing`);
      if (hints.destructiveHint === false) {
        const lost = Object.keys(before).filter((key) => !keepsLines(before[key], after[key]));
        assert.deepEqual(lost, [], `${name} destroyed something, against its hint`);
      }
      if (hints.idempotentHint) {
        await call(name, calls[name]);
        assert.deepEqual(await state(), after, `${name} is not idempotent`);
      }
    });
  }
}

function keepsLines(before = "", after?: string): boolean {
  const kept = new Set(after?.split("\n"));
  return after !== undefined && before.split("\n").every((line) => !line || kept.has(line));
}

async function countingSockets<T>(work: () => Promise<T>): Promise<[T, number]> {
  let sockets = 0;
  const count = (): void => void sockets++;
  const channels = ["net.client.socket", "undici:request:create"];
  for (const channel of channels) subscribe(channel, count);
  try {
    return [await work(), sockets];
  } finally {
    for (const channel of channels) unsubscribe(channel, count);
  }
}

async function checkSameEverywhere(create: () => Awaitable<Subject>): Promise<void> {
  const offers: unknown[] = [];
  for (const overHttp of [false, true]) {
    for (const era of ERAS) {
      const { definition, calls } = await create();
      const http = overHttp ? await serveHttp(definition, { port: 0 }) : undefined;
      const headers = http?.token ? { authorization: `Bearer ${http.token}` } : undefined;
      const target = http ? { url: `${http.origin}/mcp`, headers } : definition;
      try {
        offers.push(
          await withConnection(connect(target, { era }), (connection) =>
            listEverything(connection, calls),
          ),
        );
      } finally {
        await http?.close();
      }
    }
  }
  for (const offer of offers) assert.deepEqual(offer, offers[0]);
}

async function listEverything(
  { client, call }: Connection,
  calls: Subject["calls"],
): Promise<unknown> {
  const { tools } = await client.listTools();
  const { resources } = await client.listResources();
  for (const { uri } of resources) await client.readResource({ uri });
  for (const { name } of tools) {
    const result = await call(name, calls[name]);
    assert.ok(!result.isError, `${name} failed: ${result.text}`);
  }
  // Through JSON, as in memory a key may be present and undefined.
  return JSON.parse(JSON.stringify({ instructions: client.getInstructions(), tools, resources }));
}
