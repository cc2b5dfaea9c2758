// What a host runs when a conversation starts, and on each prompt.
import { json } from "node:stream/consumers";
import { briefingOf, notesOf, type ServerManifest } from "@mcp-cards/core";
import { briefingSetting, toUserError } from "@mcp-cards/core/internal";
import type { Scope } from "@mcp-cards/hosts";
import { isLoaded } from "./entry-status.js";
import { type HostConfig, readConfigs } from "./host-configs.js";
import { isProjectEntry, resolveProjectFolders } from "./project-entry.js";
import type { OurEntry } from "./recognise.js";
import { loadManifests } from "./servers.js";
import { folderVariables, settingAmong } from "./settings.js";

interface HookInput {
  hook_event_name: string;
  cwd?: string;
  prompt?: string;
}

/** Never fails, since a host may refuse the person's prompt when its hook does. */
export async function runHook(host: string, scope: Scope): Promise<void> {
  try {
    const input = (await json(process.stdin)) as HookInput;
    const additionalContext = await contextFor(host, scope, input);
    if (!additionalContext) return;
    const hookSpecificOutput = { hookEventName: input.hook_event_name, additionalContext };
    console.log(JSON.stringify({ hookSpecificOutput }));
  } catch (error) {
    // A parser's message would quote the prompt.
    const fault =
      error instanceof SyntaxError ? "The hook's input is not JSON." : toUserError(error);
    console.error(`mcp-cards: ${fault}`);
  }
}

async function contextFor(host: string, scope: Scope, input: HookInput): Promise<string> {
  // Claude Code's cwd follows the agent's shell, while its servers stay where it started.
  const start = (host === "claude-code" && process.env.CLAUDE_PROJECT_DIR) || input.cwd;
  if (start) process.chdir(start);

  const active = new Set<ServerManifest>();
  for (const config of readConfigs({ host: [host], scope })) {
    for (const ours of config.entries) {
      if (briefingSetting.read(ours.entry.env ?? {}) === "off") continue;
      const servers = (await loadManifests(ours.servers)).filter(({ briefs }) => briefs);
      if (servers.length === 0 || !isLoaded(config, ours)) continue;
      for (const server of servers) active.add(server);
      await applySettings(config, ours, servers);
    }
  }
  const question = input.hook_event_name === "SessionStart" ? "briefing" : "notesFor";
  // A server that has nothing to say to a prompt would only slow it.
  const asked = [...active].filter(({ briefs }) => briefs?.includes(question));
  const parts = await Promise.all(asked.map(({ create }) => create()));
  return question === "briefing" ? briefingOf(parts) : notesOf(parts, input.prompt ?? "");
}

/** The hook must see the same memory, roles and mailbox as the entry's servers. */
async function applySettings(
  { host, scope, folder }: HostConfig,
  { entry }: OurEntry,
  servers: ServerManifest[],
): Promise<void> {
  for (const [name, value] of Object.entries(entry.env ?? {})) {
    const setting = settingAmong(servers, name);
    // A project's file may choose folders to read, but not the person's own, nor their relay.
    const isTaken =
      scope === "project"
        ? setting && setting.effect !== "send"
        : setting || name.startsWith("XDG_");
    if (!isTaken) continue;
    process.env[name] = host.expand(value, folder ?? process.cwd());
  }
  if (isProjectEntry(entry.args)) await resolveProjectFolders(folderVariables(servers));
}
