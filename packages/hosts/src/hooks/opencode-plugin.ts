// OpenCode has plugins in place of hooks. This one runs a command as the other hosts' hooks would.
import type { ConfigFormat, ServerEntry, StdioEntry } from "../entry.js";
import { invalidConfig } from "../syntax/syntax.js";

const HEADER = /^\/\/ Written by "([\w-]+) install"/;

function source(entry: ServerEntry, timeoutMs: number): string {
  const { name, command, args } = entry as StdioEntry;
  return `// Written by "${name} install", which replaces this file. "${name} uninstall" deletes it.
import { execFile } from "node:child_process";

const [command, ...args] = ${JSON.stringify([command, ...args])};

// Empty on any failure, so that a prompt is never held up.
const run = (input) =>
  new Promise((resolve) => {
    const child = execFile(command, args, { timeout: ${timeoutMs} }, (_, output) => resolve(output));
    child.stdin.on("error", () => {}).end(JSON.stringify(input));
  })
    .then((output) => JSON.parse(output).hookSpecificOutput.additionalContext)
    .catch(() => "");

const onPrompt = (cwd, prompt) => run({ hook_event_name: "UserPromptSubmit", cwd, prompt });

// Asked once for each conversation. It goes in the system prompt, which compaction keeps.
const starts = new Map();
function onStart(cwd, session) {
  if (!starts.has(session)) starts.set(session, run({ hook_event_name: "SessionStart", cwd }));
  return starts.get(session);
}

export default {
  id: "${name}",
  // OpenCode 1.
  server: async ({ directory }) => ({
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const text = sessionID && (await onStart(directory, sessionID));
      if (text) system.push(text);
    },
    async "chat.message"(_, { parts }) {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const text = typed[0] && (await onPrompt(directory, typed.map((part) => part.text).join("\\n")));
      if (text) parts.push({ ...typed[0], id: \`\${parts.at(-1).id}a\`, text, synthetic: true });
    },
  }),
  // OpenCode 2.
  async setup({ session, location }) {
    await session.hook("context", async ({ sessionID, system }) => {
      const text = await onStart(location.directory, sessionID);
      if (text) system.push({ type: "text", text });
    });
    await session.hook("prompt", async ({ prompt }) => {
      const text = await onPrompt(location.directory, prompt.text);
      if (text) prompt.text += \`\\n\\n\${text}\`;
    });
  },
};
`;
}

/** Whether `text` is the entry's plugin, apart from what a code formatter changes. */
function isCurrent(text: string, entry: ServerEntry, timeoutMs: number): boolean {
  const { command, args } = entry as StdioEntry;
  const bare = (code: string): string => code.replace(/[\s"',;()]/g, "");
  const words = [command, ...args].map((word) => JSON.stringify(word).slice(1, -1));
  return (
    bare(text) === bare(source(entry, timeoutMs)) && words.every((word) => text.includes(word))
  );
}

export function openCodePlugin(timeoutMs: number): ConfigFormat {
  return {
    print: (entry) => source(entry, timeoutMs),
    list({ text }) {
      const name = HEADER.exec(text)?.[1];
      return name ? [{ entry: { name, command: "", args: [] }, managed: true }] : [];
    },
    add(config, entry) {
      if (isCurrent(config.text, entry, timeoutMs)) return config.text;
      if (config.text.trim() === "" || HEADER.test(config.text)) return source(entry, timeoutMs);
      throw invalidConfig(config, undefined, "this is another plugin", "Rename it, and try again.");
    },
    remove: ({ text }, name) => (HEADER.exec(text)?.[1] === name ? "" : text),
  };
}
