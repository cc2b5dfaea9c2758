import type { Repository } from "../repository.js";

const POLICY_FILE = /(?:^|\/)(?:ai|llm|genai)[_-](?:policy|usage|guidelines|contribut\w+)\b/i;
const GUIDE = /(?:^|\/)(?:contributing|pull_request_template)(?:\.\w+)?$/i;
const MENTIONS_AI =
  /\b(?:generative AI|LLMs?|AI[ -](?:generated|assist\w+|tools?|coding|agents?|policy|contributions?|usage)|(?:by|of|using) AI)\b/;

/** The file with the project's rules on AI contributions: its own, or else a guide that has some. */
export function aiPolicyOf(repository: Repository): string | undefined {
  const files = repository.glob(["*", ".github/*", "docs/*"]);
  const shallowFirst = files.toSorted((one, other) => +one.includes("/") - +other.includes("/"));
  return (
    shallowFirst.find((file) => POLICY_FILE.test(file)) ??
    shallowFirst.find((file) => GUIDE.test(file) && MENTIONS_AI.test(repository.text(file) ?? ""))
  );
}
