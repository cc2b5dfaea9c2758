import * as z from "zod";
import { FactInputSchema, id, MAX_PAGE_SIZE, MAX_PATH_LENGTH } from "../memory/fact-input.js";
import { SCOPES } from "../memory/store.js";
import { boundedString, MAX_QUERY_LENGTH } from "../text/schemas.js";
import { projectTool } from "./project-tool.js";

const scope = z.enum(SCOPES).optional();
const { tags } = FactInputSchema.shape;

const replies = () => import("./memory-replies.js");

export const remember = projectTool({
  name: "remember",
  title: "Remember a Fact",
  description:
    "Store a decision or finding for later conversations. To correct a fact, give its id. No credentials.",
  effect: "change",
  input: FactInputSchema.extend({
    scope: scope.describe("project (default) is committed; personal is not"),
  }),
  run: async (args, project) => (await replies()).remember(args, project),
});

export const recall = projectTool({
  name: "recall",
  title: "Recall a Fact",
  description:
    "Find remembered facts: one by id, the best matches for a query in any language, or with no arguments the newest. Use before asking the person to repeat a decision.",
  effect: "read",
  input: z.object({
    id: id.optional(),
    query: boundedString(MAX_QUERY_LENGTH).optional(),
    tags: tags.describe("Facts must have all"),
    path: boundedString(MAX_PATH_LENGTH)
      .optional()
      .describe("Only facts that cite this file or folder"),
    limit: z.int().min(1).max(MAX_PAGE_SIZE).optional(),
    cursor: boundedString(100).optional(),
    scope,
  }),
  run: async (args, project) => (await replies()).recall(args, project),
});

export const forget = projectTool({
  name: "forget",
  title: "Forget a Fact",
  description: "Delete the fact with exactly this id.",
  effect: "change",
  input: z.object({ id, scope }),
  run: async (args, project) => (await replies()).forget(args, project),
});
