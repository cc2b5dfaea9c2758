// The Gemini API, which Gemini CLI speaks.
import { type Json, type ModelApi, textIn } from "./api.js";

interface Body {
  systemInstruction?: unknown;
  tools?: {
    functionDeclarations?: { name: string; description?: string; parametersJsonSchema?: Json }[];
  }[];
  contents: { parts: { functionResponse?: { id: string; response: unknown } }[] }[];
}

export const gemini: ModelApi = {
  path: /^\/v1beta\/models\/[^/]+:(?:streamG|g)enerateContent/,
  // It asks for a compaction's summary this way.
  unstreamedPath: /:generateContent/,
  read(body) {
    const { tools = [], contents, systemInstruction } = body as Body;
    const responses = contents.flatMap(({ parts }) =>
      parts.flatMap(({ functionResponse }) => functionResponse ?? []),
    );
    return {
      tools: tools
        .flatMap(({ functionDeclarations = [] }) => functionDeclarations)
        .map(({ name, description = "", parametersJsonSchema: schema = {} }) => {
          return { name, description, schema };
        }),
      system: textIn(systemInstruction),
      canSearch: false,
      results: new Map(responses.map(({ id, response }) => [id, textIn(response)])),
    };
  },
  events(move, tokens) {
    const part =
      "call" in move
        ? { functionCall: { id: move.id, name: move.call.name, args: move.args } }
        : { text: "say" in move ? move.say : "" };
    const usageMetadata = {
      promptTokenCount: tokens,
      candidatesTokenCount: 0,
      totalTokenCount: tokens,
    };
    const candidate = { content: { role: "model", parts: [part] }, finishReason: "STOP", index: 0 };
    return [{ candidates: [candidate], usageMetadata }];
  },
};
