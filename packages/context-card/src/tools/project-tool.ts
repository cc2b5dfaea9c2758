import {
  type Awaitable,
  type Call,
  defineTool,
  type Reply,
  type Tool,
  UserError,
} from "@mcp-cards/core";
import { toUserError } from "@mcp-cards/core/internal";
import type * as z from "zod";
import type { OpenProject } from "../open-project.js";
import { SEND_THE_TOKEN } from "../options.js";
import { noProject } from "../project/root.js";

export type FindProject = (call: Call) => Promise<OpenProject | undefined>;

interface ProjectTool<Input extends z.ZodObject> extends Omit<Tool<Input>, "run" | "output"> {
  run(args: z.output<Input>, project: OpenProject, call: Call): Awaitable<Reply>;
}

/** A tool about the caller's project. The rules for a missing project and for writes are here, once. */
export function projectTool<Input extends z.ZodObject>(
  tool: ProjectTool<Input>,
): (find: FindProject) => Tool {
  const writes = tool.effect !== "read";
  return (find) =>
    defineTool({
      ...tool,
      run: async (args, call) => {
        const project = await find(call);
        if (!project && writes) throw noProject();
        if (!project) return `(${noProject()})`;
        if (writes && !project.access.mayWrite) throw needsToken();
        try {
          const reply = await tool.run(args, project, call);
          const hints = [...(reply.hints ?? []), project.notice];
          return { ...reply, hints: hints.map((hint) => hint && project.redact(hint)) };
        } catch (thrown) {
          const { code, message, next } = toUserError(thrown);
          throw new UserError({
            code,
            message: project.redact(message),
            next: project.redact(next),
          });
        }
      },
    });
}

function needsToken(): UserError {
  return new UserError({
    code: "token_required",
    message: "Over HTTP, this server takes writes only with its bearer token.",
    next: SEND_THE_TOKEN,
  });
}
