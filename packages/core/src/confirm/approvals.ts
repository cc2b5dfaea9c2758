import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";

/** What makes an approval verifiable and single-use. Instances of one service share theirs. */
export interface Approvals {
  /** 32 secret bytes or more. Give each caller its own, to bind approvals to that caller. */
  key: Uint8Array;
  /** True only for the first call with `id`. The id may be forgotten after `keepUntil` (ms). */
  spend(id: string, keepUntil: number): boolean | Promise<boolean>;
}

/** Identifies one time that a question was asked. */
export interface Ticket {
  id: string;
  expiresAt: number;
}

const MIN_KEY_BYTES = 32;

/** Approvals that last as long as this process. */
export function localApprovals(): Approvals {
  const spent = new Map<string, number>();
  return {
    key: randomBytes(MIN_KEY_BYTES),
    spend(id, keepUntil) {
      for (const [old, until] of spent) {
        if (until > Date.now()) break;
        spent.delete(old);
      }
      if (spent.has(id)) return false;
      spent.set(id, keepUntil);
      return true;
    },
  };
}

export const newTicketId = (): string => randomBytes(16).toString("hex");

/** The `requestState` for a ticket. It is signed over `shown`, and holds nothing of it. */
export function signTicket({ id, expiresAt }: Ticket, shown: string, key: Uint8Array): string {
  if (key.length < MIN_KEY_BYTES) throw new Error("An approval key needs 32 bytes or more.");
  const head = `${id}.${expiresAt}`;
  return `${head}.${createHmac("sha256", key).update(`${head}.${shown}`).digest("hex")}`;
}

/** The ticket in `state`, if it was sealed with this key for exactly `shown`. */
export function verifyTicket(state: unknown, shown: string, key: Uint8Array): Ticket | undefined {
  if (typeof state !== "string") return undefined;
  const [, id, expiry] = /^([0-9a-f]{32})\.([1-9]\d{0,14})\.[0-9a-f]{64}$/.exec(state) ?? [];
  if (!id) return undefined;
  const ticket = { id, expiresAt: Number(expiry) };
  const genuine = timingSafeEqual(Buffer.from(state), Buffer.from(signTicket(ticket, shown, key)));
  return genuine ? ticket : undefined;
}
