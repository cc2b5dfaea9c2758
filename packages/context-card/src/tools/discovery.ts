import * as z from "zod";
import { projectTool } from "./project-tool.js";

export const listContextSources = projectTool({
  name: "list_context_sources",
  title: "List Context Sources",
  description:
    "See which project is served, how it was chosen, and the state of its instructions, memory and identity.",
  effect: "read",
  input: z.object({}),
  run: async (_args, project) =>
    (await import("../discovery/sources-report.js")).sourcesReport(project),
});
