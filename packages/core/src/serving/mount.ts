import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { requestContextOf, type SdkContext } from "../request/context.js";
import { Roots } from "../request/roots.js";
import type { Features, Prompt } from "../tools/definition.js";
import { annotationsOf } from "../tools/listing.js";
import { runParsed } from "../tools/run.js";
import type { Call } from "../tools/tool.js";
import { givenOrUnset } from "../tools/unset.js";
import { answerPrompt, answerResource, answerTool, callOf } from "./answers.js";

/** An `McpServer` of `@modelcontextprotocol/sdk` 1.x or of `@modelcontextprotocol/server` 2.x. */
export interface MountTarget {
  server: object;
  registerTool(...args: never[]): unknown;
  registerResource(...args: never[]): unknown;
  registerPrompt(...args: never[]): unknown;
}

/**
 * Adds tools, resources and prompts to a server that someone else made. Call it before connecting.
 * Instructions can only be given to the server's constructor, so pass `features.instructions` there.
 */
export function mount(target: MountTarget, features: Features): void {
  // The two lines take the same arguments here. Only the context differs, and `requestContextOf` reads both.
  const host = target as unknown as McpServer;
  const roots = new Roots(false);
  const callFrom = (context: SdkContext): Call =>
    callOf(requestContextOf(host.server, context), "direct", roots);

  for (const tool of features.tools) {
    const config = {
      title: tool.title,
      description: tool.description,
      inputSchema: droppingUnsetArguments(tool.input),
      outputSchema: tool.output,
      annotations: annotationsOf(tool),
      _meta: tool.meta,
    };
    host.registerTool(tool.name, config, (args, context) =>
      answerTool(() => runParsed(tool, args, callFrom(context))),
    );
  }
  for (const resource of features.resources ?? []) {
    const { name, uri, description, mimeType } = resource;
    host.registerResource(name, uri, { description, mimeType }, () =>
      answerResource(resource, uri),
    );
  }
  for (const prompt of features.prompts ?? []) {
    const { name, title, description } = prompt;
    const argsSchema = argumentsSchema(prompt, host);
    host.registerPrompt(name, { title, description, argsSchema }, (args, context) =>
      answerPrompt(prompt, args as Record<string, string>, callFrom(context)),
    );
  }
}

/** The SDK checks arguments before we see them, so the schema itself must drop the unset ones. */
const droppingUnsetArguments = (input: z.ZodObject): z.ZodObject =>
  input.safeExtend(
    Object.fromEntries(
      Object.entries<z.ZodType>(input.shape).map(([name, field]) => [
        name,
        z.preprocess((value) => givenOrUnset(field, value), field),
      ]),
    ),
  );

function argumentsSchema(prompt: Prompt, host: McpServer): z.ZodObject {
  const shape = Object.fromEntries(
    prompt.arguments.map(({ name, description, required }) => [
      name,
      (required ? z.string() : z.string().optional()).describe(description),
    ]),
  );
  // 1.x takes only the bare shape; it is the line that still has the old `prompt` method.
  return "prompt" in host ? (shape as unknown as z.ZodObject) : z.object(shape);
}
