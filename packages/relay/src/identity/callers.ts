import { hash } from "node:crypto";
import type { Locks } from "../storage/store.js";

/** Someone signed in on the web, or the operator acting for them. No token can become one. */
export interface Person {
  kind: "person";
  accountId: string;
  /** The hash of their session secret. The operator has none. */
  sessionHash?: string;
}

/** The holder of a grant, by an agent token or an OAuth access token. */
export interface Agent {
  kind: "agent";
  accountId: string;
  grantId: string;
}

export type Caller = Person | Agent;

export const personOf = (accountId: string): Person => ({ kind: "person", accountId });

/** Tokens and links are long and random, so a fast hash protects them as well as a slow one. */
export const hashOf = (secret: string): string => hash("sha256", secret, "base64url");

/** The lock of a write that touches only the caller's own account. */
export const lockOf = ({ accountId }: Caller): Locks => ({ accounts: [accountId] });
