// The facts that hooks add to the model's context when a conversation starts, and to each prompt.
import { counted, cutText } from "@mcp-cards/core";
import { CitationCheck } from "./memory/citations/check.js";
import { briefLine, fenceFacts } from "./memory/listing.js";
import type { Memory } from "./memory/memory.js";
import { isCurrent, newestFirst, withNewerFirst, withStaleLower } from "./memory/order.js";
import { type Fact, SCOPES } from "./memory/store.js";
import type { OpenProject } from "./open-project.js";
import { collectProblem } from "./project/problems.js";
import { MAX_QUERY_LENGTH } from "./text/schemas.js";

const BRIEFING_LENGTH = 1500;
const NOTES_LENGTH = 1000;
const MAX_NOTES = 3;
const MAX_BRIEFING_FACTS = 20;
// The search for renamed files is kept short, since it delays the prompt.
const SEARCHED_BYTES = 200_000;
const RANKS = { critical: 0, high: 1, standard: 2, ephemeral: 3 };

export async function briefing(project: OpenProject): Promise<string | undefined> {
  const now = Date.now();
  const { facts, personal, problems } = await fromBothScopes(project, {}, async ({ store }) =>
    (await store.list()).filter((fact) => isCurrent(fact, now)),
  );
  const unread = problems.length > 0 ? "Some memory cannot be read: recall says why." : undefined;
  if (facts.length === 0) return unread;
  const rankOf = ({ priority }: Fact): number => RANKS[priority ?? "standard"];
  const { checked } = new CitationCheck(project.root, SEARCHED_BYTES);
  const first = newestFirst(facts)
    .sort((one, other) => rankOf(one) - rankOf(other))
    .slice(0, MAX_BRIEFING_FACTS);
  const lines = withStaleLower(first.map(checked)).map((fact) =>
    briefLine(fact, personal.has(fact.id + fact.text)),
  );
  return fitMessage(lines, BRIEFING_LENGTH, (shown) => {
    const more = facts.length - shown.length;
    return [
      "From this project's memory, pinned and important facts first, then the newest:",
      fenceFacts(shown),
      more > 0 && `recall has ${counted(more, "more fact")}.`,
      unread,
    ];
  });
}

export async function notesFor(project: OpenProject, prompt: string): Promise<string | undefined> {
  const { facts, personal } = await fromBothScopes(project, { shallowSearch: true }, (memory) =>
    memory.relevantTo(cutText(prompt, MAX_QUERY_LENGTH)),
  );
  const { checked } = new CitationCheck(project.root, SEARCHED_BYTES);
  const lines = withStaleLower(withNewerFirst(facts).slice(0, MAX_NOTES).map(checked)).map((fact) =>
    briefLine(fact, personal.has(fact.id + fact.text)),
  );
  return fitMessage(lines, NOTES_LENGTH, (shown) => [
    "Remembered facts that may bear on this prompt:",
    fenceFacts(shown),
  ]);
}

/** Interleaves project and personal facts, so that both get a share of the space. */
async function fromBothScopes(
  project: OpenProject,
  how: { shallowSearch?: boolean },
  pick: (memory: Memory) => Promise<Fact[]>,
): Promise<{ facts: Fact[]; personal: Set<string>; problems: string[] }> {
  const problems: string[] = [];
  const [shared = [], own = []] = await Promise.all(
    SCOPES.map((scope) =>
      collectProblem(problems, async () => pick(await project.memory(scope, how))),
    ),
  );
  const facts = Array.from({ length: Math.max(shared.length, own.length) }, (_, at) => [
    shared[at],
    own[at],
  ]).flatMap((pair) => pair.filter((fact) => fact !== undefined));
  return { facts, personal: new Set(own.map(({ id, text }) => id + text)), problems };
}

/** The message with as many of `lines` as fit. Measured whole, since a fence can lengthen text. */
function fitMessage(
  lines: readonly string[],
  maxLength: number,
  message: (shown: string[]) => (string | false | undefined)[],
): string | undefined {
  const shown: string[] = [];
  let text: string | undefined;
  for (const line of new Set(lines)) {
    const longer = message([...shown, line])
      .filter(Boolean)
      .join("\n");
    if (longer.length > maxLength) continue;
    shown.push(line);
    text = longer;
  }
  return text;
}
