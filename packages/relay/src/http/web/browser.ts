import { createHmac } from "node:crypto";
import type { FastifyReply, FastifyRequest } from "@mcp-cards/core/http";
import type { Language } from "@mcp-cards/mailbox-protocol";
import { parse, serialize } from "cookie";
import Negotiator from "negotiator";
import type { Client } from "../../identity/signing-in.js";
import type { Relay } from "../../relay.js";
import { sourceOf } from "../source.js";

// The session cookie outlasts its sign-in, so that the next one can take over or end its Web Push.
const LIFETIME_SECONDS = 365 * 24 * 3600;
const LANGUAGES: Language[] = ["en", "es"];

type Cookie = "session" | "language" | "known";

const isSecure = ({ origin }: Relay): boolean => origin.startsWith("https:");

// With this prefix, a neighbouring subdomain cannot plant the cookie.
const nameOf = (relay: Relay, cookie: Cookie): string =>
  `${isSecure(relay) ? "__Host-" : ""}relay_${cookie}`;

export const cookieIn = (
  relay: Relay,
  request: FastifyRequest,
  cookie: Cookie,
): string | undefined => parse(request.headers.cookie ?? "")[nameOf(relay, cookie)] || undefined;

export function setCookie(relay: Relay, reply: FastifyReply, cookie: Cookie, value: string): void {
  const attributes = {
    httpOnly: true,
    // Not "strict", which would sign people out of a draft's link that they open from their host.
    sameSite: "lax",
    secure: isSecure(relay),
    path: "/",
    maxAge: LIFETIME_SECONDS,
  } as const;
  reply.header("set-cookie", serialize(nameOf(relay, cookie), value, attributes));
}

/** Derived from the cookie, so that every instance can check it and none has to store it. */
export const csrfToken = ({ secret }: Relay, sessionSecret: string): string =>
  createHmac("sha256", secret).update(`csrf:${sessionSecret}`).digest("base64url");

/** The one `chosen` just now, or else chosen earlier, or else the one that the browser prefers. */
export function languageOf(relay: Relay, request: FastifyRequest, chosen: string | null): Language {
  const wishes = [
    chosen,
    cookieIn(relay, request, "language"),
    new Negotiator(request).language(LANGUAGES),
  ];
  return wishes.flatMap((wish) => LANGUAGES.filter((one) => one === wish))[0] ?? "en";
}

// In this order, since each browser's User-Agent also names the ones after it.
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = {
  Android: "Android",
  "like Mac": "iOS",
  Mac: "macOS",
  Windows: "Windows",
  Linux: "Linux",
};

export function clientOf(relay: Relay, request: FastifyRequest): Client {
  const named = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([sign]) => request.headers["user-agent"]?.includes(sign))?.[1];
  const source = sourceOf(relay, request);
  const description = [named(BROWSERS), named(SYSTEMS), source.ip].filter(Boolean).join(" · ");
  return { ...source, description, proof: cookieIn(relay, request, "known") };
}
