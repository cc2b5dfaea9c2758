import type {
  ClientCapabilities,
  InputRequiredResult,
  Server,
  ServerContext,
} from "@modelcontextprotocol/server";

// A literal, so that mounting on SDK 1.x loads nothing of 2.x.
const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
const CLIENT_KEY = "io.modelcontextprotocol/clientInfo";

/** The part of the low-level server that both SDK lines have. */
export type SdkServer = Pick<
  Server,
  "getClientCapabilities" | "getClientVersion" | "listRoots" | "elicitInput"
>;

/** What SDK 1.x hands to a handler. */
interface V1Context {
  signal: AbortSignal;
  requestId: string | number;
  requestInfo?: unknown;
}

export type SdkContext = ServerContext | V1Context;

/** One request and its client, in the same form for both SDK lines and both eras. */
export interface RequestContext {
  server: SdkServer;
  requestId: string | number;
  signal: AbortSignal;
  overHttp: boolean;
  capabilities: ClientCapabilities;
  clientName: string | undefined;
  /** A 2026-07-28 client takes no requests: it answers questions by repeating its call. */
  modern: boolean;
  /** What a modern client sent with this call. Unverified. */
  answers: Record<string, unknown>;
  /** The `requestState` that came with them. Unverified. */
  state?: unknown;
}

export function requestContextOf(server: SdkServer, context: SdkContext): RequestContext {
  const negotiated = server.getClientCapabilities() ?? {};
  const clientName = server.getClientVersion()?.name;
  if (!("mcpReq" in context)) {
    const { signal, requestId, requestInfo } = context;
    const overHttp = requestInfo !== undefined;
    return {
      server,
      requestId,
      signal,
      overHttp,
      capabilities: negotiated,
      clientName,
      modern: false,
      answers: {},
    };
  }
  const { id, signal, envelope, inputResponses } = context.mcpReq;
  const declared = (envelope as Record<string, ClientCapabilities> | undefined)?.[CAPABILITIES_KEY];
  const client = (envelope as Record<string, { name?: string }> | undefined)?.[CLIENT_KEY];
  return {
    server,
    requestId: id,
    signal,
    overHttp: context.http !== undefined,
    capabilities: declared ?? negotiated,
    clientName: client?.name ?? clientName,
    modern: declared !== undefined,
    answers: inputResponses ?? {},
    state: context.mcpReq.requestState(),
  };
}

/** Thrown through a handler to put a question to a modern client. It is not a failure. */
export class InputNeeded extends Error {
  readonly result: InputRequiredResult;

  constructor(question: Pick<InputRequiredResult, "inputRequests" | "requestState">) {
    super("The client must answer a question first. Let this pass through the handler.");
    this.result = { resultType: "input_required", ...question };
  }
}
