import * as z from "zod";
import { projectTool } from "./project-tool.js";

export const authorAgentsMd = projectTool({
  name: "author_agents_md",
  title: "Draft an AGENTS.md",
  description:
    "Draft an AGENTS.md from the repository's manifests, CI files and project.faf. Writes nothing.",
  effect: "read",
  input: z.object({}),
  run: async (_args, { root }) => {
    const { block, hasIntent, fileExists, problems } = await (
      await import("../author/author.js")
    ).draftBlock(root);
    const tier = hasIntent ? "BEST (project.faf + facts)" : "BETTER (facts only)";
    const state = fileExists
      ? "AGENTS.md already exists: keep its text, and add or replace only this marked block"
      : "No AGENTS.md exists yet";
    return {
      text: `<!-- ${tier}. ${state}. Nothing was written. -->\n\n${block}\n`,
      hints: problems,
    };
  },
});
