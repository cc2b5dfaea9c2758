// A new server: context-card's ten tools and one of your own.
import { contextCard } from "@mcp-cards/context-card";
import { composeServer, defineTool } from "@mcp-cards/core";
import { serveStdio } from "@mcp-cards/core/stdio";
import * as z from "zod";

const countWords = defineTool({
  name: "count_words",
  title: "Count Words",
  description: "Count the words in a text.",
  effect: "read",
  input: z.object({ text: z.string() }),
  output: z.object({ words: z.int() }),
  run: ({ text }) => ({ data: { words: text.match(/\S+/g)?.length ?? 0 } }),
});

const info = {
  name: "com.example/writing",
  title: "Writing",
  version: "1.0.0",
  description: "A project's context, and a word counter.",
};
await serveStdio(composeServer(info, [contextCard(), { tools: [countWords] }]));
