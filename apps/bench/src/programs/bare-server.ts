// The least that stores a card durably: no checks, one table, and one sync for all who are waiting.
import Database from "better-sqlite3";
import Fastify from "fastify";

const [file, port] = process.argv.slice(2);
const database = new Database(file);
database.pragma("journal_mode = WAL");
database.pragma("synchronous = FULL");
database.pragma("fullfsync = ON");
database.exec("create table cards (id integer primary key, json text not null)");
const insert = database.prepare("insert into cards (json) values (?)");
const insertAll = database.transaction((cards: string[]) =>
  cards.map((json) => insert.run(json).lastInsertRowid),
);

const waiting: { json: string; answer(id: unknown): void }[] = [];

function commit(): void {
  const group = waiting.splice(0);
  const ids = insertAll(group.map(({ json }) => json));
  for (const [index, { answer }] of group.entries()) answer(ids[index]);
}

await Fastify()
  .post("/cards", ({ body }, reply) => {
    const answer = (id: unknown): void => void reply.code(201).send({ id });
    if (waiting.push({ json: JSON.stringify(body), answer }) === 1) setImmediate(commit);
  })
  .listen({ host: "127.0.0.1", port: Number(port) });
