import { cutText, revealInvisible } from "@mcp-cards/core";
import { senderShown } from "../mail/names.js";
import { TRANSLATORS } from "../messages/translators.js";
import type { Relay } from "../relay.js";
import type { CardSummary, Channel } from "./repository.js";

// With these, a message fits the 4 KB of Web Push and of ntfy in any script.
const MAX_TITLES = 5;
const TITLE_LENGTH = 100;
const NAME_LENGTH = 40;

const REASONS = ["new_cards", "held_drafts", "due_cards"] as const;
type Reason = (typeof REASONS)[number];

/** The cards of one notice, oldest first. */
export type News = Record<Reason, CardSummary[]>;

export const NO_NEWS: News = { new_cards: [], held_drafts: [], due_cards: [] };

interface Named {
  id: string;
  reason: Reason;
  from: string | null;
  title: string;
  url: string;
}

/** A notice, ready for any channel. Only `cards` and `lines` hold text that a sender chose. */
export interface Message {
  /** The same on every try. */
  id: string;
  type: "notice" | "test";
  createdAt: number;
  summary: string;
  url: string;
  counts: Record<Reason, number>;
  /** These two are empty unless the person asked for titles. */
  cards: Named[];
  lines: string[];
}

function shortened(text: string, max: number): string {
  const line = revealInvisible(text).replace(/\s+/g, " ");
  return line.length > max ? `${cutText(line, max - 1)}…` : line;
}

/** The relay after a name is never cut, since it says who answers for that name. */
function shortName(from: string): string {
  const at = from.includes("@") ? from.lastIndexOf("@") : from.length;
  return shortened(from.slice(0, at), NAME_LENGTH) + from.slice(at);
}

export function messageOf(
  { origin }: Relay,
  { language, with_titles }: Channel,
  stamp: Pick<Message, "id" | "type" | "createdAt">,
  news: News,
): Message {
  const t = TRANSLATORS[language];
  const reasons = REASONS.filter((reason) => news[reason].length > 0);
  // A card may be both new and due.
  const distinct = new Map<string, Named>();
  for (const reason of reasons.toReversed())
    for (const card of news[reason]) {
      const [{ id, title }, from] = [card, senderShown(card) ?? null];
      const url = `${origin}/${reason === "held_drafts" ? "drafts" : "cards"}/${id}`;
      if (!distinct.has(id)) distinct.set(id, { id, reason, from, title, url });
    }
  const all = [...distinct.values()];
  const cards = with_titles ? all.slice(0, MAX_TITLES) : [];
  const lineOf = ({ reason, from, title }: Named): string => {
    const who = from === null ? t("card.unverified_sender") : shortName(from);
    return t(`message.line_of_${reason}`, shortened(title, TITLE_LENGTH), who);
  };
  const list = reasons.join() === "held_drafts" ? "/drafts" : "/";
  const counted = reasons.map((reason) => t(`message.${reason}`, news[reason].length));
  const isTest = stamp.type === "test";
  return {
    ...stamp,
    summary: isTest ? t("message.test") : counted.join(", "),
    url: (all.length === 1 && all[0]?.url) || origin + (isTest ? "/notices" : list),
    counts: {
      new_cards: news.new_cards.length,
      held_drafts: news.held_drafts.length,
      due_cards: news.due_cards.length,
    },
    cards,
    lines: cards.map(lineOf),
  };
}
