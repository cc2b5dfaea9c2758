import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { FastifyRequest } from "fastify";

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** Compares secrets in a time that says nothing about either. */
export function isSameSecret(given: string, expected: string): boolean {
  const digest = (secret: string): Buffer => createHash("sha256").update(secret).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

export const mintToken = (): string => randomBytes(24).toString("hex");

/** What to paste into a host's settings, to reach the server at `origin` with `token`. */
export function hostEntry(name: string, origin: string, token: string): string {
  const headers = { Authorization: `Bearer ${token}` };
  const entry = { type: "http", url: `${origin}/mcp`, headers };
  return JSON.stringify({ mcpServers: { [name]: entry } }, null, 2);
}
