import type {
  CallToolResult,
  GetPromptResult,
  InputRequiredResult,
  ReadResourceResult,
} from "@modelcontextprotocol/server";
import { formSizeOf } from "../confirm/form-size.js";
import { canConfirm, confirm } from "../confirm/gate.js";
import { toUserError, UserError } from "../errors.js";
import { NAMESPACE } from "../namespace.js";
import { InputNeeded, type RequestContext } from "../request/context.js";
import type { Roots } from "../request/roots.js";
import { APP_MIME_TYPE, type Prompt, type Resource } from "../tools/definition.js";
import type { Outcome } from "../tools/run.js";
import type { Awaitable, Call } from "../tools/tool.js";

const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

export function callOf(request: RequestContext, transport: Call["transport"], roots: Roots): Call {
  const mimeTypes = request.capabilities.extensions?.["io.modelcontextprotocol/ui"]?.mimeTypes;
  return {
    signal: request.signal,
    transport,
    showsApps: Array.isArray(mimeTypes) && mimeTypes.includes(APP_MIME_TYPE),
    roots: () => roots.list(request),
    canConfirm: canConfirm(request),
    formSize: formSizeOf(request.clientName),
    confirm: (question) => confirm(request, question),
  };
}

/** The one place where a tool's outcome or failure becomes an MCP result. */
export async function answerTool(
  run: () => Promise<Outcome>,
): Promise<CallToolResult | InputRequiredResult> {
  try {
    const { text, hints, data, meta } = await run();
    const blocks = hints.length > 0 ? [text, hints.join("\n")] : [text];
    return {
      content: blocks.map((block) => ({ type: "text", text: block })),
      ...(data && { structuredContent: data }),
      ...(meta && { _meta: meta }),
    };
  } catch (thrown) {
    if (thrown instanceof InputNeeded) return thrown.result;
    const error = toUserError(thrown);
    return {
      content: [{ type: "text", text: String(error) }],
      isError: true,
      _meta: { [`${NAMESPACE}/error`]: { code: error.code } },
    };
  }
}

export function answerResource(resource: Resource, uri: string): Promise<ReadResourceResult> {
  const { mimeType, meta } = resource;
  return withProtocolErrors(async () => ({
    contents: [{ uri, mimeType, text: await resource.read(), ...(meta && { _meta: meta }) }],
  }));
}

export function answerPrompt(
  prompt: Prompt,
  args: Record<string, string | undefined>,
  call: Call,
): Promise<GetPromptResult | InputRequiredResult> {
  return withProtocolErrors(async () => {
    const missing = prompt.arguments.find(({ name, required }) => required && !args[name]);
    if (missing) {
      throw new UserError({
        code: "invalid_arguments",
        message: `The prompt ${prompt.name} needs the argument ${missing.name}.`,
        next: "Give it and try again.",
      });
    }
    try {
      const text = await prompt.render(args, call);
      return { messages: [{ role: "user", content: { type: "text", text } }] };
    } catch (thrown) {
      if (thrown instanceof InputNeeded) return thrown.result;
      throw thrown;
    }
  });
}

/** Only tools have error results. Both SDKs send a thrown error's numeric `code` and its message. */
export async function withProtocolErrors<T>(work: () => Awaitable<T>): Promise<T> {
  try {
    return await work();
  } catch (thrown) {
    const code = thrown instanceof UserError ? INVALID_PARAMS : INTERNAL_ERROR;
    throw Object.assign(new Error(String(toUserError(thrown))), { code });
  }
}
