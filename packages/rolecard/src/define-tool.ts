import { type Awaitable, defineTool, type Reply, type Tool } from "@mcp-cards/core";
import type * as z from "zod";
import type { Library } from "./roles/library.js";

interface LibraryTool<Input extends z.ZodObject> extends Omit<Tool<Input>, "run" | "output"> {
  run(args: z.output<Input>, library: Library): Awaitable<Reply>;
}

/** A tool about the roles, as the caller's project sees them. */
export function libraryTool<Input extends z.ZodObject>(
  tool: LibraryTool<Input>,
): (library: Library) => Tool {
  return (library) =>
    defineTool({
      ...tool,
      run: async (args, call) => tool.run(args, await library.forCall(call)),
    });
}
