import { type HttpReply, isEventStream, isSuccess, mediaTypeOf } from "../network/request.js";
import type { Exchange } from "./evidence.js";

export const isOldSse = (reply: HttpReply | undefined): boolean =>
  reply !== undefined && isEventStream(reply) && /^event: ?endpoint\s/m.test(reply.body.toString());

/** What came back, in a few words. */
export function describeReply({ http, response, failure }: Exchange): string {
  if (failure && !response.present) return `nothing usable: ${failure}`;
  const error = response.get("error");
  const words = error.get("message").text;
  const parts = [
    http && `HTTP ${http.status}`,
    http?.headers.location &&
      `a redirect to ${JSON.stringify(http.headers.location.replace(/[?#].*/s, ""))}`,
    error.present &&
      `error ${JSON.stringify(error.get("code").value)}${words ? ` (${JSON.stringify(words)})` : ""}`,
    response.get("result").present && "a result",
  ].filter(Boolean);
  if (http && !response.present && isSuccess(http) && http.body.length > 0)
    parts.push(`${JSON.stringify(mediaTypeOf(http.headers["content-type"]))} that is not JSON-RPC`);
  return parts.join(" with ") || "neither a result nor an error";
}
