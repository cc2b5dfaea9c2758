import type { ErrorCode, HoldReason, Input } from "@mcp-cards/mailbox-protocol";
import type { LiveGrant } from "../identity/repository.js";

/** What is known of the route from a sender to a recipient. */
export interface RouteFacts {
  isReply: boolean;
  /** Whether the address works, and both accounts do. */
  isOpen: boolean;
  /** For a sender without a token: "recipient" if someone blocked is known to hold the address. */
  blockedBy: "sender" | "recipient" | undefined;
  /** What keeps cards from the recipient's relay, if that is another. */
  obstacle?: ErrorCode | undefined;
}

export interface SendFacts {
  route: RouteFacts;
  /** Absent when a person sends, or nobody is signed in. */
  grant?: Pick<LiveGrant, "setting" | "marked_at"> | undefined;
  /** Only the client vouches for this, so the setting "web" ignores it. */
  confirmation?: Input<"send">["confirmation"];
}

export type Decision =
  | { action: "deliver" }
  | { action: "hold"; reason: HoldReason }
  | { action: "refuse"; code: ErrorCode };

/** The rules of sending. */
export function decideSend({ route, grant, confirmation }: SendFacts): Decision {
  if (route.blockedBy === "sender") return { action: "refuse", code: "recipient_blocked" };
  if (route.obstacle) return { action: "refuse", code: route.obstacle };
  // Being blocked looks the same as a revoked address.
  if (!route.isOpen || route.blockedBy)
    return { action: "refuse", code: route.isReply ? "reply_refused" : "address_refused" };
  if (!grant) return { action: "deliver" };
  if (grant.setting === "web") return { action: "hold", reason: "web_approval" };
  if (confirmation === "approved") return { action: "deliver" };
  if (confirmation === "unanswered") return { action: "hold", reason: "unanswered" };
  if (grant.setting === "confirmed") return { action: "hold", reason: "unconfirmed" };
  return grant.marked_at === null ? { action: "deliver" } : { action: "hold", reason: "marked" };
}
