// OpenAI Responses, which Codex speaks.
import { type Json, type ModelApi, type Move, type OfferedTool, resultText } from "./api.js";

interface Tool {
  type: string;
  name: string;
  description?: string;
  parameters?: Json;
  tools?: Tool[];
}

interface Body {
  instructions?: string;
  tools?: Tool[];
  input: {
    type?: string;
    call_id?: string;
    output?: string | { text?: string }[];
    tools?: Tool[];
  }[];
}

const flatten = (tools: Tool[], namespace?: string): OfferedTool[] =>
  tools.flatMap(({ type, name, description = "", parameters: schema = {}, tools: inner = [] }) =>
    type === "function" ? [{ name, namespace, description, schema }] : flatten(inner, name),
  );

function itemOf(move: Move): Json {
  if ("say" in move) {
    return {
      type: "message",
      role: "assistant",
      content: [{ type: "output_text", text: move.say }],
    };
  }
  if ("search" in move) {
    const query = { query: move.search, limit: 50 };
    return { type: "tool_search_call", call_id: move.id, execution: "client", arguments: query };
  }
  const { name, namespace } = move.call;
  const args = JSON.stringify(move.args);
  return { type: "function_call", call_id: move.id, name, namespace, arguments: args };
}

export const openai: ModelApi = {
  path: /^\/v1\/responses$/,
  read(body) {
    const { tools = [], input, instructions: system = "" } = body as Body;
    const outputs = input.filter(({ type }) => type?.endsWith("_output"));
    return {
      tools: flatten([...tools, ...input.flatMap((item) => item.tools ?? [])]),
      system,
      canSearch: tools.some(({ type }) => type === "tool_search"),
      results: new Map(outputs.map(({ call_id = "", output }) => [call_id, resultText(output)])),
    };
  },
  events(move, tokens) {
    const response = { id: `resp_${crypto.randomUUID()}` };
    const usage = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
    return [
      { type: "response.created", response },
      { type: "response.output_item.done", item: itemOf(move) },
      { type: "response.completed", response: { ...response, usage } },
    ];
  },
};
