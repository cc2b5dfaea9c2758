import { quote } from "../../json/quote.js";
import { type HttpReply, isSuccess } from "../../network/request.js";
import { broken, type Observation, unknown, verdict } from "./rule.js";

/** Judges one header of a reply that must have succeeded. */
export function headerOf(
  reply: HttpReply,
  request: string,
  name: string,
  test: (value: string) => unknown,
): Observation {
  if (reply.failure) return unknown(`${request} failed: ${reply.failure}.`);
  if (!isSuccess(reply)) return broken(`${request} got HTTP ${reply.status}.`);
  const value = reply.headers[name.toLowerCase()]?.toString();
  if (value === undefined) return broken(`${request} got no ${name} header.`);
  return verdict(test(value), `${request} got ${name}: ${quote(value)}.`);
}

export const hasMaxAge = (value: string): boolean =>
  /(?:^|[\s,])max-age="?0*[1-9]/i.test(value) && !/\bno-store\b/i.test(value);
