// Hooks as Claude Code, Codex and Gemini CLI keep them: for each event, a list of groups of commands.
import { isObject, type JsonObject } from "@mcp-cards/core";
import { shellQuoted } from "@mcp-cards/core/internal";
import type { ConfigFormat, ServerEntry, StdioEntry } from "../entry.js";
import { type JsonPath, json } from "../syntax/json.js";
import { type ConfigText, invalidConfig } from "../syntax/syntax.js";
import { valueAt } from "../values.js";

interface HookLayout {
  /** Each event, with the fields of our group in it. */
  events: Record<string, JsonObject>;
  /** The field that holds the entry's name. */
  label: string;
  timeout: number;
}

interface FoundHook {
  path: JsonPath;
  isAlone: boolean;
  name: string;
  command: string;
}

/** Words that sh, cmd and PowerShell all read alike in double quotes. */
const PORTABLE = /^[^"$`%\\]*$/;

function quoted(word: string): string {
  const text = process.platform === "win32" ? word.replaceAll("\\", "/") : word;
  if (/^[\w./:-]+$/.test(text)) return text;
  return PORTABLE.test(text) ? `"${text}"` : shellQuoted(text);
}

/** A hook that fails can block the prompt, so the command always exits with 0. */
function commandLine({ command, args }: StdioEntry): string {
  // PowerShell takes a quoted first word for a string, and not for a program.
  const program = process.platform === "win32" ? "node" : command;
  return `${[program, ...args].map(quoted).join(" ")} ; exit 0`;
}

export function hookLists({ events, label, timeout }: HookLayout): ConfigFormat {
  function groupsOf(config: ConfigText, event: string): unknown[] {
    const hooks = valueAt(json.read(config), "hooks") ?? {};
    const groups = isObject(hooks) ? (hooks[event] ?? []) : undefined;
    if (Array.isArray(groups)) return groups;
    throw invalidConfig(config, config.text.indexOf('"hooks"'), `hooks.${event} is not a list`);
  }

  const hooksOf = (config: ConfigText, event: string): FoundHook[] =>
    groupsOf(config, event).flatMap((group, at) => {
      const hooks = [valueAt(group, "hooks")].flat();
      return hooks.flatMap((hook, index) => {
        const [name, command] = [valueAt(hook, label), valueAt(hook, "command")];
        if (typeof name !== "string" || typeof command !== "string") return [];
        const path = ["hooks", event, at, "hooks", index];
        return { path, isAlone: hooks.length === 1, name, command };
      });
    });

  function add(config: ConfigText, entry: ServerEntry): string {
    const { name } = entry;
    const command = commandLine(entry as StdioEntry);
    return Object.entries(events).reduce((text, [event, fields]) => {
      const now = { ...config, text };
      const old = hooksOf(now, event).find((hook) => hook.name === name);
      if (old)
        return old.command === command ? text : json.set(now, [...old.path, "command"], command);
      const group = { ...fields, hooks: [{ type: "command", [label]: name, command, timeout }] };
      return json.set(now, ["hooks", event, groupsOf(now, event).length], group);
    }, config.text);
  }

  const removeFrom = (config: ConfigText, event: string, name: string): string =>
    hooksOf(config, event)
      .filter((hook) => hook.name === name)
      .reduceRight(
        (text, { path, isAlone }) =>
          json.remove({ ...config, text }, isAlone ? path.slice(0, 3) : path),
        config.text,
      );

  return {
    containers: {
      syntax: json,
      paths: [["hooks"], ...Object.keys(events).map((event) => ["hooks", event])],
    },
    print: (entry) => add({ path: "", text: "" }, entry),
    list(config) {
      const all = Object.keys(events).flatMap((event) => hooksOf(config, event));
      const commands = new Map(all.map(({ name, command }) => [name, command]));
      return [...commands].map(([name, command]) => ({
        entry: { name, command, args: [] },
        managed: true,
      }));
    },
    add,
    remove: (config, name) =>
      Object.keys(events).reduceRight(
        (text, event) => removeFrom({ ...config, text }, event, name),
        config.text,
      ),
  };
}
