import type { Tool as ListedTool, ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Tool } from "./tool.js";

export function annotationsOf(tool: Tool): ToolAnnotations {
  return {
    title: tool.title,
    readOnlyHint: tool.effect === "read",
    ...(tool.effect !== "read" && { destructiveHint: tool.effect === "change" }),
    idempotentHint: tool.idempotent ?? tool.effect !== "add",
    openWorldHint: tool.openWorld ?? false,
  };
}

type ObjectSchema = ListedTool["inputSchema"];

// An HTTP server lists its tools anew for every request.
const schemaCache = { input: new WeakMap<object, ObjectSchema>(), output: new WeakMap() };

function jsonSchemaOf(schema: z.ZodObject, io: "input" | "output"): ObjectSchema {
  const known = schemaCache[io].get(schema);
  if (known) return known;
  // Every byte here costs the model tokens, so defaults and zod's own integer bounds are left out.
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io,
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  schemaCache[io].set(schema, json as ObjectSchema);
  return json as ObjectSchema;
}

/** The tool as `tools/list` gives it. */
export function listTool(tool: Tool): ListedTool {
  return {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: jsonSchemaOf(tool.input, "input"),
    ...(tool.output && { outputSchema: jsonSchemaOf(tool.output, "output") }),
    annotations: annotationsOf(tool),
    ...(tool.meta && { _meta: tool.meta }),
  };
}
