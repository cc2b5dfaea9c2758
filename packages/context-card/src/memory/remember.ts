import { UserError } from "@mcp-cards/core";
import type * as z from "zod";
import { credentialIn } from "../text/credentials.js";
import { hasExpired, parseExpiry } from "./expiry.js";
import type { FactInputSchema } from "./fact-input.js";
import { MAX_TAGS } from "./fact-input.js";
import type { FactSearch } from "./fact-search.js";
import { canonicalText, unusedId } from "./ids.js";
import { isCurrent, timeOf } from "./order.js";
import type { Origin } from "./origin.js";
import { isCopy, withId } from "./same-id.js";
import type { Fact, FactList } from "./store.js";
import { normalizeTags } from "./tags.js";

export interface FactInput extends z.infer<typeof FactInputSchema> {
  /** The text is only carried over, so a fact that has expired or was replaced stays so. */
  isAmendment?: boolean;
}

export interface RememberResult {
  fact: Fact;
  /** The text was there already, under `fact.id`. */
  wasKnown: boolean;
  /** What the id said before. */
  overwritten: Fact | undefined;
  replaced: Fact | undefined;
  /** An older fact that this one may overrule. */
  similar: Fact | undefined;
}

/** `note.files` have their fingerprints by now. */
export async function rememberFact(
  list: FactList,
  search: FactSearch,
  note: FactInput,
  origin: Origin,
): Promise<RememberResult> {
  const now = Date.now();
  const facts = await list.list();
  const key = canonicalText(note.text);
  const duplicate = note.id
    ? undefined
    : (facts.find(({ text }) => text === note.text) ??
      search.closest(facts, note.text).find(({ text }) => canonicalText(text) === key));
  const id =
    note.id ||
    duplicate?.id ||
    unusedId(note.text, (candidate) => facts.some((fact) => fact.id === candidate));
  const sameId = withId(facts, id);
  const old = duplicate ?? sameId.find(({ text }) => text === note.text) ?? sameId[0];
  const overruled =
    note.replaces === id
      ? sameId.filter(({ text }) => text !== old?.text)
      : overruledBy(note, facts);
  const [replaced] = overruled;

  const tags = normalizeTags(
    duplicate
      ? [...(duplicate.tags ?? []), ...(note.tags ?? [])]
      : (note.tags ?? (old ?? replaced)?.tags ?? []),
  );
  if (tags.length > Math.max(MAX_TAGS, (old ?? replaced)?.tags?.length ?? 0)) throw tooManyTags(id);
  // Remembering a fact again brings it back, from expiry too.
  const keptExpiry = old && (note.isAmendment || !hasExpired(old, now)) ? old.expires : undefined;
  const similar = search
    .onSameSubject(facts, note.text)
    .find(
      (other) =>
        !(old && isCopy(other, old)) && !overruled.includes(other) && isCurrent(other, now),
    );
  const files = note.files ?? old?.files;
  const keepsStatus = note.isAmendment && !replaced;
  // A repeated fact keeps its date, unless it overrules a newer fact on the same subject.
  const isRepeat =
    old !== undefined &&
    (old === duplicate || old.text === note.text) &&
    String(files ?? "") === String(old.files ?? "") &&
    (keepsStatus || (isCurrent(old, now) && !(similar && timeOf(similar) > timeOf(old))));
  const fact: Fact = {
    ...(duplicate ?? { id, text: note.text, folder: old?.folder }),
    ...(isRepeat ? { date: old.date, commit: old.commit, author: old.author } : origin),
    tags,
    expires: note.expires === undefined ? keptExpiry : parseExpiry(note.expires, now),
    files,
    priority: priorityAfterPin(old?.priority ?? replaced?.priority, note.pinned),
    replacedBy: keepsStatus ? old?.replacedBy : undefined,
  };
  await list.put([fact, ...overruled.map((one) => ({ ...one, replacedBy: id }))]);
  const overwritten = old?.text === fact.text ? undefined : old;
  return { fact, wasKnown: duplicate !== undefined, overwritten, replaced, similar };
}

export function priorityAfterPin(priority: Fact["priority"], isPinned?: boolean): Fact["priority"] {
  if (isPinned) return "critical";
  return isPinned === false && priority === "critical" ? undefined : priority;
}

function overruledBy({ replaces: id }: FactInput, facts: readonly Fact[]): Fact[] {
  const found = id ? withId(facts, id) : [];
  if (!id || found.length > 0) return found;
  throw new UserError({
    code: "fact_not_found",
    message: `replaces: no fact in this scope has the id ${JSON.stringify(id)}, so nothing was stored.`,
    next: "Find its id with a search.",
  });
}

const tooManyTags = (id: string): UserError =>
  new UserError({
    code: "too_many_tags",
    message: `This text is remembered already, and with these tags it would have over ${MAX_TAGS}.`,
    next: `Give its id, ${JSON.stringify(id)}, with the tags that it should keep.`,
  });

export function refuseCredentials({ id = "", text, tags = [] }: FactInput): void {
  const kind = credentialIn([text, id, ...tags].join("\n"));
  if (!kind) return;
  throw new UserError({
    code: "credential_refused",
    message: `Not remembered: this looks like it holds ${kind}, and memory is plain text that gets shared.`,
    next: "Remember where the credential is kept, not its value.",
  });
}
