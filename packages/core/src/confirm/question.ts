import type { Approvals } from "./approvals.js";

/** A yes-or-no question for the person, shown as a form with one required box that starts empty. */
export interface Question {
  /** Everything that the person approves. The approval is bound to it. */
  message: string;
  /** The box's name in the form, such as "send". */
  field: string;
  /** The words beside the box. */
  label: string;
  /** Anything else that the approval must be bound to. It is neither shown nor sent. */
  subject?: string;
  /** Defaults to 5 minutes, or 50 s for a client whose own call timeout runs meanwhile. */
  timeoutMs?: number;
  /** Defaults to this process's own. */
  approvals?: Approvals;
  /**
   * A 2026-07-28 client that fails or hangs never calls again, so no handler sees "unanswered".
   * This runs instead when the time is up, or when a client on stdio leaves.
   */
  onAbandoned?(id: string): Promise<unknown>;
}

export type Confirmation =
  /** Act. `id` is unique to this asking, and suits an idempotency key. */
  | { outcome: "approved"; id: string }
  /** Nobody is known to have answered: the form failed, timed out, was dismissed or lacked the box. */
  | { outcome: "unanswered"; id: string }
  /** The form came back filled in, with the box set to no. */
  | { outcome: "refused" }
  /** The client sent again an answer that was used already. */
  | { outcome: "replayed" }
  | { outcome: "cannot_ask" };
