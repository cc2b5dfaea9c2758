// What kept a probe, or a whole server, from being judged.
import type { Advice } from "../advice.js";
import { LIMITS } from "../limits.js";
import { isTimeout } from "../network/client.js";
import { isEventStream, isSuccess } from "../network/request.js";
import { type Exchange, type Probe, type Server, VALID_PROBES } from "./evidence.js";
import { describeReply, isOldSse } from "./replies.js";

/** These find out whether the server can be reached, so every status is an answer. */
const REACHABILITY_PROBES: Probe[] = ["open", "anonymous", "bad-token"];

export const wantsCredentials = ({ http }: Exchange): boolean =>
  http?.status === 401 || http?.status === 403;

/** Why a request did not reach the MCP server's own code, such as a proxy's refusal. */
export function whyBlocked(exchange: Exchange, { exchanges }: Server): string | undefined {
  const { era, probe, method, id, http, response } = exchange;
  if (!http || REACHABILITY_PROBES.includes(probe)) return undefined;
  if (wantsCredentials(exchange)) {
    // If the valid request got through, this one was refused for its deviation.
    const plain = exchanges.find((one) => one.era === era && one.method === method);
    return !VALID_PROBES.includes(probe) && plain?.http?.status !== http.status
      ? undefined
      : `the server refused access (HTTP ${http.status})`;
  }
  if (response.present) return undefined;
  if ([502, 503, 504].includes(http.status ?? 0))
    return `the server was unavailable (HTTP ${http.status})`;
  const resumable = era === "legacy" && isEventStream(http) && /^id:/m.test(http.body.toString());
  return resumable && id !== undefined
    ? "the server ended the stream to have it resumed, which this checker does not do"
    : undefined;
}

/** Why a server speaks neither era. */
export function whyUnreachable({ exchanges }: Server, advice: Advice): string {
  const openings = exchanges.filter(({ probe }) => probe === "open");
  const refused = openings.find(wantsCredentials);
  if (refused)
    return `The server refused access (HTTP ${refused.http?.status}). ${advice.credentials}`;
  if (exchanges.some(({ http }) => isOldSse(http)))
    return "The server speaks only the deprecated HTTP+SSE transport. Serve Streamable HTTP.";
  const failure = openings.every((one) => one.failure) && openings[0]?.failure;
  if (failure) {
    const next = isTimeout(failure) ? ` ${advice.timeout}` : "";
    return `The server could not be checked: ${failure}.${next}`;
  }
  const replies = openings.map((one) => `${one.sent} got ${describeReply(one)}`);
  return `No MCP server answered: ${replies.join(", and ")}. Check that this is the MCP endpoint.`;
}

/** Why the check is incomplete, although the server answered the handshake. */
export function whyIncomplete({ eras, exchanges }: Server): string | undefined {
  const lost = exchanges.filter(
    ({ era, failure, http }) => eras.includes(era) && failure && !(http && isSuccess(http)),
  );
  const [first] = lost;
  if (!first || lost.length < LIMITS.unansweredRequests) return undefined;
  return `The server left ${lost.length} requests unanswered, starting with ${first.sent}: ${first.failure}.`;
}
