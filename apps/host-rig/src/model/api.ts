export type Json = Record<string, unknown>;

export interface OfferedTool {
  /** As the model must spell it, with the host's prefix. */
  name: string;
  namespace?: string;
  description: string;
  schema: Json;
}

/** One request to the model, in no API's particular spelling. */
export interface ModelRequest {
  /** The tools that can be called now. Deferred ones appear once a search has loaded them. */
  tools: OfferedTool[];
  /** The system prompt, which compaction keeps. */
  system: string;
  /** The host holds tools back until the model searches for them. */
  canSearch: boolean;
  /** What the host gave back for each tool call, by the call's id. */
  results: Map<string, string>;
}

export type Move =
  { say: string } | { id: string; call: OfferedTool; args: Json } | { id: string; search: string };

/** How one maker's model API reads a request and streams a reply. */
export interface ModelApi {
  path: RegExp;
  /** Those of its paths whose reply is one event, as plain JSON. */
  unstreamedPath?: RegExp;
  read(body: unknown): ModelRequest;
  /** Server-sent events. One with a `type` is sent under that event name. */
  events(move: Move, tokens: number): Json[];
}

/** Every string in a value, which is all that a model could read in it. */
export function textIn(value: unknown): string {
  if (typeof value === "string") return value;
  const parts = typeof value === "object" && value ? Object.values(value) : [];
  return parts.map(textIn).filter(Boolean).join("\n");
}

/** A tool result's text, which is a string or a list of blocks. */
export const resultText = (content: string | { text?: string }[] = ""): string =>
  typeof content === "string" ? content : content.map(({ text = "" }) => text).join("\n");
