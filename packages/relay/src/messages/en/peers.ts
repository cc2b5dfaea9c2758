import {
  type DeliveryReason,
  describeError,
  describeReason,
  type Explanation,
} from "@mcp-cards/mailbox-protocol";

export const peers = {
  "delivery.waiting": "Waiting",
  "delivery.delivered": "Delivered",
  "delivery.failed": "Failed",
  "delivery.withdrawing": "Withdrawal not confirmed",
  "delivery.waiting_note":
    "Their relay has not confirmed this card yet. This one keeps trying for three days.",
  "delivery.failed_note": "This card was not delivered.",
  "delivery.withdrawing_note":
    "Until their relay confirms the withdrawal, they may still be able to pick this card up.",
  "delivery.reason": (reason: DeliveryReason) => describeReason(reason, "en"),
  "delivery.other_relay": "Other relay",
  "delivery.someone_at": "someone at",

  "addresses.this_relay_only":
    "It works only on this relay. For people on other relays to use it, the operator must set RELAY_PUBLIC_URL.",
  "contact.closed": "This relay exchanges no cards with theirs. Ask its operator.",
  "contact.closed_tag": "their relay is not allowed",

  "notice.crossing": "Your card goes to another relay. Its tag shows whether it has arrived.",
  "notice.withdrawing":
    "Their relay is being asked to withdraw the card. Its tag shows the answer.",

  "error.relay_not_public": describeError("relay_not_public") as Explanation,
  "error.relay_not_allowed": describeError("relay_not_allowed") as Explanation,
  "error.relay_out_of_reach": describeError("relay_out_of_reach") as Explanation,
  "error.too_many_waiting": describeError("too_many_waiting") as Explanation,
};
