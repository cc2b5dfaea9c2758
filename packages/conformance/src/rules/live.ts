import { isDeepStrictEqual } from "node:util";
import { type Document, type Evidence, MODERN_VERSION, type Server } from "../evidence/evidence.js";
import { wantsCredentials } from "../evidence/failures.js";
import { isOldSse } from "../evidence/replies.js";
import { resultOf } from "../evidence/session.js";
import { describes, remotesUnderTest } from "../evidence/site.js";
import type { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { objectsOf } from "./toolkit/documents.js";
import { judgeEach, replyVerdict, sentIn, serverInfoOf } from "./toolkit/exchanges.js";
import {
  broken,
  type Observation,
  type Observed,
  rulesOver,
  skip,
  unknown,
  verdict,
} from "./toolkit/rule.js";
import { cardDiscovery } from "./toolkit/sources.js";

interface Pair {
  where: string;
  card: Document;
  server: Server;
  remotes: JsonNode[];
}

function pairs(evidence: Evidence): (Pair | Observation)[] {
  const { server } = evidence;
  return objectsOf("card")(evidence).map((card) => {
    if ("outcome" in card) return card;
    if (!server?.url || !describes(card, server.url))
      return skip("The card's own server was not checked.");
    return { where: card.where, card, server, remotes: remotesUnderTest(card, server.url) };
  });
}

const agreesOn =
  (...keys: string[]) =>
  ({ card, server }: Pair): Observed => {
    if (server.unreachable) return unknown(server.unreachable);
    const openings = sentIn(server, "open").filter(({ era }) => server.eras.includes(era));
    return openings.map((opening) =>
      keys.map((key) => {
        const [stated, live] = [card.root.get(key), serverInfoOf(opening).get(key)];
        const message = `The card's ${key} is ${quote(stated.value)}, and the server's is ${quote(live.value)}.`;
        return (
          stated.present &&
          live.present &&
          verdict(isDeepStrictEqual(stated.value, live.value), message)
        );
      }),
    );
  };

function isServed(server: Server, version: string): Observed {
  const tried = sentIn(server, "listed-version").filter(
    ({ params }) => params.get("protocolVersion").value === version,
  );
  if (tried.length > 0) {
    return judgeEach(tried, (exchange) => {
      const answer = resultOf(exchange).get("protocolVersion").text;
      return answer
        ? verdict(
            answer === version,
            `The card lists ${version}, and asking for it gives ${quote(answer)}.`,
          )
        : replyVerdict(exchange, false);
    });
  }
  const era = version < MODERN_VERSION ? "legacy" : "modern";
  if (!server.eras.includes(era))
    return broken(
      `The card lists ${quote(version)}, but the server does not speak the ${era} era.`,
    );
  return (
    era === "modern" &&
    sentIn(server, "open", era).map((opening) => {
      const served = resultOf(opening).get("supportedVersions").value;
      return (
        Array.isArray(served) &&
        verdict(
          served.includes(version),
          `The card lists ${quote(version)}, and server/discover lists ${quote(served)}.`,
        )
      );
    })
  );
}

const clause = cardDiscovery("Consistency with Runtime Behavior");

export const liveRules = rulesOver(pairs, [
  {
    id: "live/name",
    level: "SHOULD",
    clause,
    requires: "The running server has the card's `name`.",
    fix: "Give the server the card's whole name, namespace included, as `serverInfo.name`.",
    test: agreesOn("name"),
  },
  {
    id: "live/version",
    level: "SHOULD",
    clause,
    requires: "The running server has the card's `version`.",
    fix: "Take both from one place, such as the package's manifest.",
    test: agreesOn("version"),
  },
  {
    id: "live/descriptive",
    level: "SHOULD",
    clause,
    requires: "Where card and server both give a title, description or icons, they are the same.",
    fix: "Build the card from the values that the server reports.",
    test: agreesOn("title", "description", "icons"),
  },
  {
    id: "live/transport",
    level: "SHOULD",
    clause,
    requires: "The remote speaks the transport that the card gives for it.",
    fix: "Use `streamable-http` for an endpoint that takes POSTs. `sse` means the older HTTP+SSE transport.",
    test({ server, remotes }) {
      const oldSse = server.exchanges.some(({ http }) => isOldSse(http));
      const spoken = [server.eras.length > 0 && "streamable-http", oldSse && "sse"].filter(Boolean);
      const unclear = sentIn(server, "open").some((one) => one.failure || wantsCredentials(one));
      if (server.unreachable && unclear) return unknown(server.unreachable);
      return remotes.map((remote) => {
        const { text = "", path } = remote.get("type");
        return verdict(
          spoken.includes(text),
          `${path} is ${quote(text)}, and the endpoint speaks ${spoken.join(" and ") || "neither transport"}.`,
        );
      });
    },
  },
  {
    id: "live/protocol-versions",
    level: "SHOULD",
    clause,
    requires: "The server serves every protocol version that the card lists.",
    fix: "List only the versions that the deployed server accepts.",
    test: ({ server, remotes }) =>
      remotes
        .flatMap((remote) => remote.get("supportedProtocolVersions").items())
        .map(
          ({ text }) =>
            text !== undefined &&
            (server.unreachable ? unknown(server.unreachable) : isServed(server, text)),
        ),
  },
]);
