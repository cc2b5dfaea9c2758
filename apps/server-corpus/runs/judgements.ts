// Every finding on the corpus was read against the specification's text. A new one fails the run
// until it has been judged too, and is either fixed in the checker or explained here.

/** Why each rule's findings on the corpus are true. */
export const WHY_TRUE = {
  "auth/bad-token":
    "Any bearer token is let in, and the text says that an invalid one MUST get 401.",
  "auth/challenge": "The 401 has no WWW-Authenticate, which HTTP asks of every 401.",
  "http/host": "A request addressed to a foreign host is served. The official suite agrees.",
  "http/origin": "A foreign web page is served, and servers MUST validate Origin.",
  "legacy/negotiation": "It echoes 1999-01-01, and MUST answer with a version that it supports.",
  "legacy/ping": "ping gets -32601, and a receiver MUST answer it with an empty result.",
  "legacy/session-ended": "A deleted session gets 400, and MUST get 404.",
  "stdio/clean-stdout": "A first start prints to stdout that it made its settings.",
  "stdio/exit": "With no network, it is still running long after stdin was closed.",
  "tools/output-text": "The text is not the structured result's JSON, which it SHOULD be.",
};

/** Why the official suite reports something that our checker does not. */
export const ONLY_OFFICIAL = [
  [/^Not testable: server does not list/, "It needs the suite's own fixture tools."],
  [
    /Method not found|got -32601|data\.uri is undefined/,
    "It asks for resources or prompts, which the server does not declare.",
  ],
  [
    /initialized notification after valid/,
    "It sends its own version in the header, where the server had settled on an older one.",
  ],
  [/subscription/, "We do not judge subscriptions."],
];

/** The official checks that one of our rules decides too. */
export const SAME_AS_OURS = {
  "localhost-host-rebinding-rejected": "http/host",
  "server-initialize": "legacy/initialize",
  ping: "legacy/ping",
  "tools-list": "rpc/wire-schema",
  "sep-2575-server-implements-discover": "modern/discover",
  "sep-2575-server-unsupported-version-error": "modern/unsupported-version",
  "sep-2549-tools-list-caching-hints": "modern/cache-hints",
};

/** Why our checker reports something that the official suite does not. */
export const ONLY_OURS = {
  "http/origin":
    "The suite sends a foreign Host and Origin together, so a check of either satisfies it.",
  "auth/bad-token": "Its server scenarios send no tokens.",
  "auth/challenge": "Its server scenarios send no tokens.",
  "legacy/negotiation": "It asks only for a version that exists.",
  "legacy/session-ended": "Its fixture-free scenarios use no session after deleting it.",
  "tools/output-text": "It calls only its own fixture tools.",
};
