import { UserError } from "../errors.js";
import { briefingOf, notesOf } from "./briefing.js";
import type { Awaitable, Call, Tool } from "./tool.js";

export const APP_MIME_TYPE = "text/html;profile=mcp-app";

export interface Resource {
  uri: string;
  name: string;
  description?: string;
  mimeType: string;
  /** Other URIs that can be read but are not listed. `mount` leaves them out. */
  aliases?: readonly string[];
  /** Sent as the contents' `_meta`. */
  meta?: Record<string, unknown>;
  read(): Awaitable<string>;
}

export interface PromptArgument {
  name: string;
  description: string;
  required?: boolean;
  /** Values that a host may offer for what has been typed so far. */
  complete?(typed: string): Awaitable<string[]>;
}

export interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments: readonly PromptArgument[];
  /** The text of the one user message that the prompt expands to. */
  render(args: Record<string, string | undefined>, call: Call): Awaitable<string>;
}

export interface ServerInfo {
  /** Reverse-DNS namespace, a slash, and the server's own name. */
  name: string;
  title: string;
  version: string;
  /** At most 100 characters, the Server Card's limit. */
  description: string;
}

/** What a server offers. */
export interface Features {
  /** Say when to use the server, and its main rule, in the first 250 characters: Codex shows no more. */
  instructions?: string;
  tools: readonly Tool[];
  /** Its tools reach a person's own data or machine, so `serveHttp` puts them behind a token. */
  needsToken?: boolean;
  resources?: readonly Resource[];
  prompts?: readonly Prompt[];
  /** What the model should know, unasked, when a conversation starts. Keep it short. */
  briefing?(): Awaitable<string | undefined>;
  /** The same for one of the person's prompts. Usually there is nothing. */
  notesFor?(prompt: string): Awaitable<string | undefined>;
}

export interface ServerDefinition extends ServerInfo, Features {}

export const namesOf = (tool: Tool): string[] => [tool.name, ...(tool.aliases ?? [])];
export const urisOf = (resource: Resource): string[] => [resource.uri, ...(resource.aliases ?? [])];

/** One server that offers all of `parts`, in their order. */
export function composeServer(info: ServerInfo, parts: readonly Features[]): ServerDefinition {
  const tools = parts.flatMap((part) => part.tools);
  const resources = parts.flatMap((part) => part.resources ?? []);
  const prompts = parts.flatMap((part) => part.prompts ?? []);
  refuseRepeats("tool", tools.flatMap(namesOf));
  refuseRepeats("resource", resources.flatMap(urisOf));
  refuseRepeats(
    "prompt",
    prompts.map((prompt) => prompt.name),
  );
  const instructions = parts.flatMap((part) => part.instructions || []).join("\n\n");
  const { name, title, version, description } = info;
  const needsToken = parts.some((part) => part.needsToken);
  return {
    name,
    title,
    version,
    description,
    instructions,
    needsToken,
    tools,
    resources,
    prompts,
    briefing: () => briefingOf(parts),
    notesFor: (prompt) => notesOf(parts, prompt),
  };
}

function refuseRepeats(kind: string, names: string[]): void {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated === undefined) return;
  throw new UserError({
    code: "duplicate_name",
    message: `The ${kind} ${JSON.stringify(repeated)} is defined twice.`,
    next: "Rename one, or leave it out.",
  });
}
