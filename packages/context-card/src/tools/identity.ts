import * as z from "zod";
import { introduction } from "../identity/identity.js";
import { projectTool } from "./project-tool.js";

export const whoami = projectTool({
  name: "whoami",
  title: "Who Am I",
  description: "Get this project's name, version, licence and description.",
  effect: "read",
  input: z.object({}),
  run: async (_args, project) => {
    const { identity, problems = [] } = await project.identity();
    return {
      text: identity
        ? introduction(identity)
        : "(no agent.fafa, .well-known/fafa or package.json found)",
      hints: problems,
    };
  },
});
