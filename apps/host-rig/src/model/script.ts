// What the stand-in model does. It shows what a host passes on, never what a model would choose.
import type { Json, ModelRequest, Move, OfferedTool } from "./api.js";

/**
 * A tool to call, by its own name. Its arguments may depend on the results so far. With none, the
 * tool is only loaded, in a host that defers tools.
 */
export type Step = [tool: string, args?: Json | ((results: string[]) => Json)];

export const toolNamed = (tools: OfferedTool[], name: string): OfferedTool | undefined =>
  tools.find(
    (tool) =>
      (tool.namespace && tool.name === name) ||
      new RegExp(`(?:card|cards|renderer|conformance)__?${name}$`).test(tool.name),
  );

// Some hosts put their own prefix on a call's id.
const resultOf = ({ results }: ModelRequest, id: string): string | undefined =>
  [...results].find(([given]) => given.includes(id))?.[1];

export const resultsOf = (request: ModelRequest, steps: Step[]): string[] =>
  steps.flatMap((_, at) => resultOf(request, `call_${at}_end`) ?? []);

export function nextMove(request: ModelRequest, steps: Step[]): Move {
  for (const [at, [name, args]] of steps.entries()) {
    const [id, searchId] = [`call_${at}_end`, `search_${at}_end`];
    if (resultOf(request, id) !== undefined) continue;
    const call = toolNamed(request.tools, name);
    const maySearch = request.canSearch && resultOf(request, searchId) === undefined;
    if (!call && maySearch) return { id: searchId, search: name };
    if (!args) continue;
    if (!call) return { say: `${name} was not offered.` };
    return { id, call, args: typeof args === "function" ? args(resultsOf(request, steps)) : args };
  }
  return { say: "The script has ended." };
}
