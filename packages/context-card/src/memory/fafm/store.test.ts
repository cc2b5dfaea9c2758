import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tempFolder } from "../../../../../test/support/folders.js";
import { FafmStore } from "./store.js";

const step = fc.record({
  id: fc.constantFrom("a", "b", "c", "d"),
  // Some outgrow the room that a reused buffer has.
  length: fc.constantFrom(0, 1, 30, 70_000),
  describes: fc.boolean(),
});

it("reuses buffers without changing the facts, or content that it has handed out", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16 }), async (steps) => {
      const path = join(tempFolder(), "project.fafm");
      const open = () => new FafmStore({ locate: () => ({ name: "f", path }), namepoint: "@n" });
      const store = open();
      const texts = new Map();
      const handedOut = [];
      for (const { id, length, describes } of steps) {
        if (length === 0) {
          texts.delete(id);
          await store.remove(id);
        } else {
          texts.set(id, id.repeat(length));
          await store.put([{ id, text: texts.get(id) }]);
        }
        for (const reader of [store, open()])
          expect(reader.list().map((fact) => [fact.id, fact.text])).toEqual([...texts]);
        const content = describes && store.describe()?.content;
        if (content) handedOut.push([content, readFileSync(path)]);
      }
      for (const [content, saved] of handedOut) expect(saved.equals(content)).toBe(true);
    }),
    { numRuns: 20 },
  );
});
