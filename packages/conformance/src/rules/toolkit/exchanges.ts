// What the protocol rules are tested on.
import {
  type Era,
  type Evidence,
  type Exchange,
  type Probe,
  type Server,
  VALID_PROBES,
} from "../../evidence/evidence.js";
import type { Listed } from "../../evidence/probes.js";
import { describeReply } from "../../evidence/replies.js";
import { resultOf } from "../../evidence/session.js";
import type { JsonNode } from "../../json/node.js";
import { quote } from "../../json/quote.js";
import { flatten, type Observation, type Observed, skip, unknown, verdict } from "./rule.js";

export const SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo";

/** Who the server says that it is, in the answer to its era's first request. */
export const serverInfoOf = (opening: Exchange): JsonNode =>
  opening.era === "legacy"
    ? resultOf(opening).get("serverInfo")
    : resultOf(opening).get("_meta", SERVER_INFO_KEY);

/** A server as one era saw it. */
export interface ServerInEra extends Server {
  where: string;
  era: Era;
}

interface Scope {
  era?: Era;
  transport?: Server["transport"];
}

/** The server, reached or not, if it is on the transport. */
export function serverOn(
  { server }: Evidence,
  transport?: Server["transport"],
): (Server & { where?: string }) | Observation {
  if (!server) return skip("No server was checked.");
  return transport && server.transport !== transport
    ? skip(`The server is not on ${transport === "http" ? "HTTP" : transport}.`)
    : server;
}

/** The server once for each era that it speaks, with only that era's exchanges. */
export const serverPerEra =
  ({ era, transport }: Scope = {}) =>
  (evidence: Evidence): (ServerInEra | Observation)[] => {
    const server = serverOn(evidence, transport);
    if ("outcome" in server) return [server];
    if (server.unreachable) return [unknown(server.unreachable)];
    if (era && !server.eras.includes(era)) {
      const [opening] = sentIn(server, "open", era);
      const reason = `${opening?.sent} got ${opening && describeReply(opening)}.`;
      // Over stdio, some servers do not answer a method that they do not know.
      const unclear = opening?.failure && (server.transport === "http" || era === "legacy");
      return [
        unclear ? unknown(reason) : skip(`The server does not speak the ${era} era: ${reason}`),
      ];
    }
    return (era ? [era] : server.eras).map((one) => ({
      ...server,
      where: `${one} era`,
      era: one,
      exchanges: server.exchanges.filter((exchange) => exchange.era === one),
    }));
  };

export const sentIn = (server: Server, probe: Probe, era?: Era): Exchange[] =>
  server.exchanges.filter((one) => one.probe === probe && (!era || one.era === era));

export const validRequests = ({ exchanges }: Server): Exchange[] =>
  exchanges.filter(({ probe }) => VALID_PROBES.includes(probe));

export const withResults = (server: Server): Exchange[] =>
  validRequests(server).filter((one) => resultOf(one).present);

export const pagesOf = (server: Server, what: Listed, probe: Probe = "list"): Exchange[] =>
  sentIn(server, probe).filter(({ method }) => method === `${what}/list`);

/** A page with a repeated cursor is left out, or all its items would seem to be listed twice. */
export const itemsOf = (server: Server, what: Listed, probe?: Probe): JsonNode[] =>
  pagesOf(server, what, probe).flatMap((page) =>
    page.failure ? [] : resultOf(page).get(what).objects(),
  );

export const nameOf = (tool: JsonNode): string => quote(tool.get("name").value);

/** Why a list that the server declares may be incomplete. */
export const listFailures = (server: Server, what: Listed, probe?: Probe): Observed =>
  sentIn(server, "open").some((opening) => resultOf(opening).get("capabilities", what).present) &&
  pagesOf(server, what, probe).map((page) =>
    !resultOf(page).present || page.failure ? unanswered(page) : undefined,
  );

const unanswered = (exchange: Exchange): Observation =>
  unknown(
    exchange.failure
      ? `${exchange.sent} could not be judged: ${exchange.failure}.`
      : `${exchange.sent} got ${describeReply(exchange)}.`,
  );

/** Judges each exchange that was answered. One that was not is never a pass. */
export const judgeEach = (
  exchanges: Exchange[],
  test: (exchange: Exchange) => Observed,
): Observation[] =>
  flatten(exchanges.map((exchange) => (exchange.failure ? unanswered(exchange) : test(exchange))));

export const replyVerdict = (exchange: Exchange, holds: unknown): Observation =>
  verdict(holds, `${exchange.sent} got ${describeReply(exchange)}.`);

export const errorCodeOf = ({ response }: Exchange): unknown => response.get("error", "code").value;

/** A test that every such probe got this HTTP status, where there is HTTP, and this error code. */
export const refuses =
  (probe: Probe, { status, code }: { status?: number; code?: number }) =>
  (server: Server): Observed =>
    judgeEach(sentIn(server, probe), (exchange) =>
      replyVerdict(
        exchange,
        (!status || !exchange.http || exchange.http.status === status) &&
          (!code || errorCodeOf(exchange) === code),
      ),
    );
