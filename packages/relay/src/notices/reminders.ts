import { dueTime } from "@mcp-cards/mailbox-protocol";
import type { CardSummary, Channel, Reminder } from "./repository.js";

const HOUR_MS = 3_600_000;
const MORNING = "09:00:00";

/** A browser names its zone. Without a script, or for one that is unknown here, there is none. */
export function timeZoneOf(given: string): string | undefined {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: given }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function morningsIn(timeZone: string): (date: string) => number {
  const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (time: number): string => /[+-]\d\d:\d\d/.exec(format.format(time))?.[0] ?? "Z";
  return (date) => {
    const at = (offset: string): number => Date.parse(`${date}T${MORNING}${offset}`);
    // Twice, since the clocks may change between the first guess and that morning.
    return at(offsetAt(at(offsetAt(at("Z")))));
  };
}

/** An hour before a due time, and on the morning of a due date. A card that came lapsed has none. */
export function remindersOf(
  { id, time_zone }: Pick<Channel, "id" | "time_zone">,
  cards: Pick<CardSummary, "id" | "due" | "sent_at">[],
): Reminder[] {
  const morningOf = morningsIn(time_zone);
  return cards.flatMap(({ id: card_id, due, sent_at }) => {
    if (!due || dueTime(due) <= sent_at) return [];
    const remind_at = due.includes("T") ? dueTime(due) - HOUR_MS : morningOf(due);
    return { channel_id: id, card_id, remind_at };
  });
}
