// Anthropic Messages, which Claude Code and OpenCode speak.
import { type Json, type ModelApi, type Move, resultText, textIn } from "./api.js";

interface Body {
  system?: unknown;
  tools?: { name: string; description?: string; input_schema: Json }[];
  messages: { content: string | Block[] }[];
}

interface Block {
  tool_use_id?: string;
  content?: string | { text?: string }[];
}

const SEARCH_TOOL = "ToolSearch";

function blockOf(move: Move): [start: Json, delta: Json] {
  if ("say" in move) {
    return [
      { type: "text", text: "" },
      { type: "text_delta", text: move.say },
    ];
  }
  const [name, input] =
    "call" in move
      ? [move.call.name, move.args]
      : [SEARCH_TOOL, { query: move.search, max_results: 50 }];
  return [
    { type: "tool_use", id: move.id, name, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(input) },
  ];
}

export const anthropic: ModelApi = {
  path: /^\/v1\/messages(?:\?|$)/,
  read(body) {
    const { tools = [], messages, system } = body as Body;
    const blocks = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
    return {
      tools: tools.map(({ name, description = "", input_schema: schema }) => {
        return { name, description, schema };
      }),
      system: textIn(system),
      canSearch: tools.some(({ name }) => name === SEARCH_TOOL),
      results: new Map(
        blocks.flatMap(({ tool_use_id: id, content }) => (id ? [[id, resultText(content)]] : [])),
      ),
    };
  },
  events(move) {
    const [start, delta] = blockOf(move);
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant" };
    const stop = "say" in move ? "end_turn" : "tool_use";
    return [
      { type: "message_start", message: { ...message, model: "stand-in", content: [], usage } },
      { type: "content_block_start", index: 0, content_block: start },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: stop, stop_sequence: null }, usage },
      { type: "message_stop" },
    ];
  },
};
