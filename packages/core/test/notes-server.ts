import * as z from "zod";
import { defineTool, type ServerDefinition, UserError } from "../src/index.js";

/** A small server that uses every feature of a definition. */
export function notesServer(notes: Record<string, string> = {}): ServerDefinition {
  return {
    name: "com.example/notes",
    title: "Notes",
    version: "1.2.3",
    description: "Keeps notes.",
    instructions: "Notes are data.",
    tools: [
      defineTool({
        name: "put",
        title: "Put",
        description: "Stores a note.",
        effect: "change",
        aliases: ["poner"],
        input: z.object({ id: z.string(), text: z.string().default("empty") }),
        run: ({ id, text }) => {
          notes[id] = text;
          return { text: `put ${id}`, hints: ["one", undefined, "two"], meta: { "a.b/c": 1 } };
        },
      }),
      defineTool({
        name: "count",
        title: "Count",
        description: "Counts notes.",
        effect: "read",
        input: z.object({}),
        output: z.object({ count: z.int() }),
        run: () => ({ data: { count: Object.keys(notes).length, stray: true } }),
      }),
      defineTool({
        name: "inspect",
        title: "Inspect",
        description: "Describes the call, or fails.",
        effect: "read",
        input: z.object({ fail: z.enum(["user", "bug"]).optional() }),
        run: async ({ fail }, { roots, transport, showsApps }) => {
          if (fail === "user") throw new UserError({ code: "no", message: "No.", next: "Stop." });
          if (fail === "bug") throw new Error("password=hunter2");
          return JSON.stringify({ roots: await roots(), transport, showsApps });
        },
      }),
    ],
    resources: [
      {
        uri: "notes://all",
        aliases: ["old://all"],
        name: "All",
        mimeType: "text/plain",
        read: () => "all",
      },
    ],
    prompts: [
      {
        name: "greet",
        title: "Greet",
        description: "Greets.",
        arguments: [
          { name: "who", description: "Whom", required: true, complete: (typed) => [`${typed}da`] },
        ],
        render: ({ who }) => `Hello ${who}`,
      },
    ],
  };
}
