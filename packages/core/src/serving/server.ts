import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { requestContextOf } from "../request/context.js";
import { Roots } from "../request/roots.js";
import {
  namesOf,
  type Prompt,
  type Resource,
  type ServerDefinition,
  urisOf,
} from "../tools/definition.js";
import { listTool } from "../tools/listing.js";
import { parseArguments, runParsed } from "../tools/run.js";
import type { Call, Tool } from "../tools/tool.js";
import { answerPrompt, answerResource, answerTool, callOf, withProtocolErrors } from "./answers.js";

const MAX_COMPLETIONS = 100;
const fixedList = { listChanged: false };

type CallFrom = (context: ServerContext) => Call;

/**
 * An SDK server for one connection or one HTTP request. It is the low-level class, because
 * `McpServer` cannot keep an alias unlisted, word an argument error or refuse a made-up cursor.
 */
export function createSdkServer(definition: ServerDefinition, transport: "stdio" | "http"): Server {
  const { name, title, version, description, instructions, tools } = definition;
  const { resources = [], prompts = [] } = definition;
  const server = new Server(
    { name, title, version, description },
    {
      instructions,
      capabilities: {
        tools: fixedList,
        resources: fixedList,
        ...(prompts.length > 0 && { prompts: fixedList, completions: {} }),
      },
    },
  );
  const roots = new Roots(true);
  server.setNotificationHandler("notifications/roots/list_changed", () => roots.forget());
  const callFrom: CallFrom = (context) =>
    callOf(requestContextOf(server, context), transport, roots);

  serveTools(server, tools, callFrom);
  serveResources(server, resources);
  if (prompts.length > 0) servePrompts(server, prompts, callFrom);
  return server;
}

function serveTools(server: Server, tools: readonly Tool[], callFrom: CallFrom): void {
  server.setRequestHandler(
    "tools/list",
    onePage(() => ({ tools: tools.map(listTool) })),
  );
  server.setRequestHandler("tools/call", ({ params }, context) => {
    const tool = tools.find((candidate) => namesOf(candidate).includes(params.name));
    if (!tool) throw notFound("tool", params.name);
    return answerTool(() =>
      runParsed(tool, parseArguments(tool, params.arguments), callFrom(context)),
    );
  });
}

function serveResources(server: Server, resources: readonly Resource[]): void {
  const listed = resources.map(({ uri, name, description, mimeType }) => ({
    uri,
    name,
    description,
    mimeType,
  }));
  server.setRequestHandler(
    "resources/list",
    onePage(() => ({ resources: listed })),
  );
  server.setRequestHandler(
    "resources/templates/list",
    onePage(() => ({ resourceTemplates: [] })),
  );
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    const resource = resources.find((candidate) => urisOf(candidate).includes(uri));
    if (!resource) throw new ResourceNotFoundError(uri);
    return answerResource(resource, uri);
  });
}

function servePrompts(server: Server, prompts: readonly Prompt[], callFrom: CallFrom): void {
  const named = (name: string): Prompt => {
    const prompt = prompts.find((candidate) => candidate.name === name);
    if (!prompt) throw notFound("prompt", name);
    return prompt;
  };
  const listed = prompts.map(({ name, title, description, arguments: args }) => ({
    name,
    title,
    description,
    arguments: args.map(({ name, description, required }) => ({ name, description, required })),
  }));
  server.setRequestHandler(
    "prompts/list",
    onePage(() => ({ prompts: listed })),
  );
  server.setRequestHandler("prompts/get", ({ params }, context) =>
    answerPrompt(named(params.name), params.arguments ?? {}, callFrom(context)),
  );
  server.setRequestHandler("completion/complete", async ({ params: { ref, argument } }) => {
    const candidates = ref.type === "ref/prompt" ? named(ref.name).arguments : [];
    const asked = candidates.find(({ name }) => name === argument.name);
    const values = (await withProtocolErrors(() => asked?.complete?.(argument.value))) ?? [];
    const total = values.length;
    const hasMore = total > MAX_COMPLETIONS;
    return { completion: { values: values.slice(0, MAX_COMPLETIONS), total, hasMore } };
  });
}

/** Our lists have one page, so no cursor can be ours. */
function onePage<Page>(list: () => Page): (request: { params?: { cursor?: string } }) => Page {
  return ({ params }) => {
    if (!params?.cursor) return list();
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, "Unknown cursor. List without one.");
  };
}

function notFound(kind: "tool" | "prompt", name: string): ProtocolError {
  const message = `No ${kind} is named ${JSON.stringify(name.slice(0, 128))}. See ${kind}s/list.`;
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}
