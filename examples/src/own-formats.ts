// context-card with memory in a JSON file, and identity from a README's title.
import { join } from "node:path";
import {
  contextCard,
  type Fact,
  type IdentitySource,
  type MemoryStore,
} from "@mcp-cards/context-card";
import { UserError } from "@mcp-cards/core";
import { readText, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { serveStdio } from "@mcp-cards/core/stdio";

const read = (path: string): string | undefined => readText(path, { maxBytes: 2 ** 24 })?.text;

function jsonStore(path: string): MemoryStore {
  const list = (): Fact[] => JSON.parse(read(path) ?? "[]");
  const change = <T>(edit: (facts: Map<string, Fact>) => T): Promise<T> =>
    withFileLock(path, async () => {
      const facts = new Map(list().map((fact) => [fact.id, fact]));
      const result = edit(facts);
      await writeFileAtomic(path, JSON.stringify([...facts.values()], null, 2));
      return result;
    });
  return {
    source: "memory.json",
    mediaType: "application/json",
    list,
    put: (added) =>
      change((facts) => {
        const replaced = added.flatMap(({ id }) => facts.get(id) ?? []);
        for (const fact of added) facts.set(fact.id, fact);
        return replaced;
      }),
    remove: (id) =>
      change((facts) => {
        const removed = facts.get(id);
        facts.delete(id);
        return removed;
      }),
  };
}

function memory(root: string, scope: string): MemoryStore {
  if (scope === "project") return jsonStore(join(root, "memory.json"));
  throw new UserError({
    code: "no_scope",
    message: "This server keeps no personal memory.",
    next: "Leave scope out.",
  });
}

const identity: IdentitySource = (root) => ({
  identity: { name: /^# (.+)/m.exec(read(join(root, "README.md")) ?? "")?.[1] },
});

await serveStdio(contextCard({ memory, identity }));
