// What the memory tools do. It is loaded by the first call, not at launch.
import { join } from "node:path";
import { counted, type Reply, UserError } from "@mcp-cards/core";
import { isStale } from "../memory/citations/check.js";
import { expiryTime, hasExpired } from "../memory/expiry.js";
import { DEFAULT_PAGE_SIZE, MAX_TEXT_LENGTH } from "../memory/fact-input.js";
import { isPlainId } from "../memory/ids.js";
import {
  ambiguityNotes,
  citationNote,
  factLine,
  fenceFacts,
  originOf,
  pageText,
  STALE_ADVICE,
} from "../memory/listing.js";
import type { Memory, Search } from "../memory/memory.js";
import type { FactInput } from "../memory/remember.js";
import type { Fact, Scope } from "../memory/store.js";
import { memoryPrivate, type OpenProject } from "../open-project.js";
import { collectProblem } from "../project/problems.js";

const SUGGESTED_TEXT_LENGTH = 120;
const MAX_HISTORY = 10;

const factList = (
  lead: string,
  facts: readonly (Fact | undefined)[],
  maxLength?: number,
): string | undefined => {
  const lines = facts.flatMap((fact) => (fact ? factLine(fact, maxLength) : []));
  return lines.length > 0 ? `${lead}\n${fenceFacts(lines)}` : undefined;
};

const overrulingAdvice = ({ id }: Fact): string =>
  `Another fact is on the same subject. If the new one overrules it, repeat this call with "replaces": ${isPlainId(id) ? `"${id}"` : "its id"}.`;

export async function remember(
  { scope = "project", ...note }: FactInput & { scope?: Scope },
  project: OpenProject,
): Promise<Reply> {
  const memory = await project.memory(scope);
  const { fact, wasKnown, overwritten, replaced, similar } = await memory.remember({
    ...note,
    id: note.id?.trim() ? note.id : undefined,
  });
  const { source } = memory.store;
  const where =
    scope === "project" ? `${source} in ${join(project.root, fact.folder ?? "")}` : source;
  const hints = [
    wasKnown ? `This was already in ${where}, so no copy was made.` : `Stored in ${where}.`,
    expiryTime(fact.expires) < Infinity ? `It expires ${fact.expires}.` : undefined,
    factList("It replaced this text:", [overwritten], MAX_TEXT_LENGTH),
    factList("It replaces this fact, which can still be recalled by id:", [replaced]),
    similar && factList(overrulingAdvice(similar), [similar]),
  ];
  return {
    text: `remembered: ${fact.id}`,
    hints: project.showsMemory ? hints : [overwritten && "It replaced an earlier text."],
  };
}

export async function recall(
  {
    id,
    scope = "project",
    limit = DEFAULT_PAGE_SIZE,
    ...search
  }: Partial<Search> & { id?: string; scope?: Scope },
  project: OpenProject,
): Promise<Reply> {
  if (!project.showsMemory) throw memoryPrivate();
  if (id && search.query) {
    throw new UserError({
      code: "invalid_arguments",
      message: "id and query cannot be used together.",
      next: "Leave one out.",
    });
  }
  const memory = await project.memory(scope);
  if (id) return (await byId(id, memory)) ?? notFoundReply(id, project, scope);
  const page = await memory.search({ ...search, limit });
  const personal = await inPersonal(project, scope, (other) =>
    other.search({ ...search, cursor: undefined, limit: 1 }),
  );
  return {
    text: pageText(page, memory.store.source, Boolean(search.query?.trim())),
    hints: [
      personal?.total
        ? `${counted(personal.total, "personal fact matches", "personal facts match")} too, under scope "personal".`
        : undefined,
      page.total === 0 ? (await memory.store.describe?.())?.notice : undefined,
      ...(memory.store.warnings?.() ?? []),
    ],
  };
}

export async function forget(
  { id, scope = "project" }: { id: string; scope?: Scope },
  project: OpenProject,
): Promise<Reply> {
  const memory = await project.memory(scope);
  const removed = await memory.forget(id);
  if (!removed) return notFoundReply(id, project, scope);
  const hint = factList(`Removed from ${memory.store.source}:`, [removed], MAX_TEXT_LENGTH);
  return { text: `forgot: ${id}`, hints: project.showsMemory ? [hint] : [] };
}

async function byId(id: string, memory: Memory): Promise<Reply | undefined> {
  const fact = await memory.get(id);
  if (!fact) return undefined;
  const origin = originOf(fact);
  const about = [
    ...(origin ? [`written ${origin}`] : []),
    ...(fact.citations ?? []).map(citationNote),
    ...ambiguityNotes(fact),
  ];
  // In the answer itself, as some hosts show a model nothing else.
  const warnings = [
    ...(fact.replacedBy ? ["This fact was replaced, and no longer holds."] : []),
    ...(isStale(fact) ? [`This fact is STALE. ${STALE_ADVICE}`] : []),
  ];
  return {
    text: [...warnings, fenceFacts([fact.text])].join("\n"),
    hints: [
      hasExpired(fact, Date.now()) ? `This fact expired ${fact.expires}.` : undefined,
      about.length > 0 ? `About this fact:\n${fenceFacts(about)}` : undefined,
      factList(
        "Its other versions, newest first:",
        (await memory.history(fact)).slice(0, MAX_HISTORY),
      ),
      ...(memory.store.warnings?.() ?? []),
    ],
  };
}

async function notFoundReply(id: string, project: OpenProject, scope: Scope): Promise<Reply> {
  const text = `(no memory for "${id}")`;
  if (!project.showsMemory) return { text };
  const memory = await project.memory(scope);
  const near = await memory.suggestions(id);
  const personal = await inPersonal(project, scope, (other) => other.get(id));
  return {
    text,
    hints: [
      personal && 'That id exists under scope "personal".',
      factList("Only an exact id counts. These are near:", near, SUGGESTED_TEXT_LENGTH),
      ...(memory.store.warnings?.() ?? []),
    ],
  };
}

/** A look into personal memory on behalf of a call about the project's. Its faults do not fail that call. */
async function inPersonal<T>(
  project: OpenProject,
  scope: Scope,
  look: (memory: Memory) => Promise<T>,
): Promise<T | undefined> {
  if (scope === "personal" || project.access.exposed) return undefined;
  return collectProblem([], async () => look(await project.memory("personal")));
}
