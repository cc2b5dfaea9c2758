import { field, lineOf, linesOf } from "../../project/values.js";
import type { Repository } from "../repository.js";

export interface Intent {
  goal?: string;
  who?: string;
  why?: string;
  keyFiles: string[];
}

/** What the owner says in project.faf, if that has a goal, an audience or a reason. */
export function intentOf(repository: Repository): Intent | undefined {
  const file = repository.yaml("project.faf");
  const [goal, who, why] = [
    ["project", "goal"],
    ["human_context", "who"],
    ["human_context", "why"],
  ].map((keys) => {
    const text = lineOf(field(file, ...keys));
    // The format's word for "does not apply".
    return text === "slotignored" ? undefined : text;
  });
  return goal || who || why
    ? { goal, who, why, keyFiles: linesOf(field(file, "key_files")) }
    : undefined;
}
