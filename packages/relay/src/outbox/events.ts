import type { Db, JobKind } from "../storage/schema.js";
import { jobRows } from "./repository.js";

/** What a change tells the rest of the relay. */
type Event =
  | { type: "card_stored"; cardId: string }
  | { type: "card_delivered"; recipientId: string }
  | { type: "draft_held"; senderId: string }
  | { type: "message_queued"; peer: string };

/** The jobs that follow from an event, each with its subject. */
function jobsAfter(event: Event): [JobKind, string][] {
  switch (event.type) {
    case "card_stored":
      return [["index", event.cardId]];
    case "card_delivered":
      return [["wake", event.recipientId]];
    case "message_queued":
      return [["peer", event.peer]];
    case "draft_held":
      return [["wake", event.senderId]];
  }
}

/** Call it in the write that makes the change, so that neither happens without the other. */
export async function publish(tx: Db, event: Event): Promise<void> {
  for (const [kind, subject] of jobsAfter(event))
    await jobRows.insert(tx, { kind, subject, run_at: Date.now() });
}
