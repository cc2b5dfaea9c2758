import * as z from "zod";
import { boundedString, MAX_QUERY_LENGTH } from "../text/schemas.js";
import { projectTool } from "./project-tool.js";

const MAX_PATH_LENGTH = 4096;

export const readAgentsMd = projectTool({
  name: "read_agents_md",
  title: "Read AGENTS.md",
  description:
    "Read the project's instructions for agents. With no arguments: the whole root file. Give path before editing in a subfolder.",
  effect: "read",
  input: z.object({
    section: boundedString(MAX_QUERY_LENGTH).optional().describe("A heading or #address"),
    path: boundedString(MAX_PATH_LENGTH)
      .optional()
      .describe('Get the nested files that govern this file or folder; "." pages a long root file'),
    query: boundedString(MAX_QUERY_LENGTH)
      .optional()
      .describe("Get the sections that best match these words"),
    cursor: boundedString(100).optional(),
  }),
  run: async (args, project) =>
    (await import("../instructions/replies.js")).readReply(project, args),
});

export const listAgentsMdSections = projectTool({
  name: "list_agents_md_sections",
  title: "List AGENTS.md Sections",
  description: "List the headings of AGENTS.md, to choose a section to read.",
  effect: "read",
  input: z.object({}),
  run: async (_args, project) => (await import("../instructions/replies.js")).listReply(project),
});
