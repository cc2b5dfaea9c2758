import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { emptyContainers, withoutEmptyContainers } from "../containers.js";
import { hookLists } from "./hook-lists.js";

const format = hookLists({ events: { Start: {}, Prompt: {} }, label: "name", timeout: 1 });
const ours = { name: "ours", command: "node", args: ["a.js"] };
const config = (text) => ({ path: "settings.json", text });

const theirs = fc.array(
  fc.record({ hooks: fc.array(fc.record({ command: fc.string() }), { maxLength: 2 }) }),
  { maxLength: 2 },
);
const settings = fc.record(
  { model: fc.string(), hooks: fc.record({ Start: theirs, Stop: theirs }, { requiredKeys: [] }) },
  { requiredKeys: ["model"] },
);

it("adds after a person's own hooks, updates in place, and removes to the same bytes", () => {
  fc.assert(
    fc.property(settings, fc.constantFrom(0, 2, "\t"), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const added = format.add(config(text), ours);
      const updated = format.add(config(added), { ...ours, args: ["b.js"] });
      expect(JSON.parse(updated).hooks.Start).toEqual([
        ...(value.hooks?.Start ?? []),
        { hooks: [{ type: "command", name: "ours", command: "node b.js ; exit 0", timeout: 1 }] },
      ]);
      const kept = emptyContainers(format, config(text)).map(String);
      const removed = config(format.remove(config(updated), "ours"));
      expect(withoutEmptyContainers(format, removed, (path) => kept.includes(String(path)))).toBe(
        text,
      );
    }),
  );
});

it("leaves a hook that a person put in our group", () => {
  const hooks = [{ name: "ours", command: "a" }, { command: "theirs" }];
  const after = format.remove(config(JSON.stringify({ hooks: { Start: [{ hooks }] } })), "ours");
  expect(JSON.parse(after).hooks.Start).toEqual([{ hooks: [{ command: "theirs" }] }]);
});

it("refuses hooks that are not lists", () => {
  expect(() => format.add(config('{"hooks":{"Start":"x"}}'), ours)).toThrow(/Start is not a list/);
});

it.skipIf(process.platform === "win32")(
  "gives a shell each argument as it is, and never fails",
  () => {
    const args = ["a b", "it's", '"$HOME"', "`x`", "a\\b", "; false", "潮"];
    const script = "console.log(JSON.stringify(process.argv.slice(1))); process.exit(2)";
    const text = format.print({
      ...ours,
      command: process.execPath,
      args: ["-e", script, ...args],
    });
    const [{ entry }] = format.list(config(text));
    expect(JSON.parse(execFileSync("sh", ["-c", entry.command], { encoding: "utf8" }))).toEqual(
      args,
    );
  },
);
