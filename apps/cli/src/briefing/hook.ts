// What a host runs when a conversation starts, and on each prompt.
import { json } from "node:stream/consumers";
import { briefingOf, notesOf } from "@mcp-cards/core";
import { toUserError } from "@mcp-cards/core/internal";
import type { Scope } from "@mcp-cards/hosts";
import { type Reading, readConfigs } from "../configured.js";
import { isLoaded } from "../loading.js";
import { isProjectEntry, resolveProjectFolders } from "../project-entry.js";
import type { OurEntry } from "../recognise.js";
import { compose } from "../serve/compose.js";
import { type ServerName, serverOfVariable } from "../servers.js";
import { briefs, canBrief } from "./setting.js";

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

  const servers: ServerName[] = [];
  for (const reading of readConfigs({ host: [host], scope })) {
    for (const ours of reading.entries.filter((one) => isActive(reading, one))) {
      servers.push(...ours.servers.filter(canBrief));
      await applySettings(reading, ours);
    }
  }
  if (input.hook_event_name === "SessionStart") return briefingOf([await compose(servers)]);
  // The others have nothing to say to a prompt, and would only slow it.
  const asked = servers.filter((name) => name === "context-card");
  return notesOf([await compose(asked)], input.prompt ?? "");
}

const isActive = (reading: Reading, ours: OurEntry): boolean =>
  briefs(ours.entry, ours.servers) && isLoaded(reading, ours);

/** The hook must see the same memory, roles and mailbox as the entry's servers. */
async function applySettings({ host, scope, folder }: Reading, { entry }: OurEntry): Promise<void> {
  for (const [name, value] of Object.entries(entry.env ?? {})) {
    const server = serverOfVariable(name);
    // A project's file may choose folders to read, but not the person's own, nor their relay.
    const isTaken =
      scope === "project" ? server && server !== "agent-card" : server || name.startsWith("XDG_");
    if (!isTaken) continue;
    process.env[name] = host.expand(value, folder ?? process.cwd());
  }
  if (isProjectEntry(entry.args)) await resolveProjectFolders();
}
