import type { Era, Kind } from "../evidence/evidence.js";
import type { Rule } from "../rules/toolkit/rule.js";

/** "skip" is a rule that does not apply, and "error" is one that could not be checked. */
export const STATUSES = ["fail", "warn", "error", "pass", "skip"] as const;
export type Status = (typeof STATUSES)[number];

/** One thing that was seen. A "note" is worth knowing and breaks no rule. */
export interface Finding {
  status: Exclude<Status, "skip"> | "note";
  message: string;
  /** The document, or the era. */
  where?: string;
}

export interface Result extends Rule {
  status: Status;
  /** The first finding that has the result's status, or why the rule was skipped. */
  message: string;
  /** Worst first. */
  evidence: Finding[];
  /** How many findings were left out of `evidence`. */
  omitted?: number;
  /** A baseline accepts this failure or warning, or that the rule could not be checked. */
  accepted?: boolean;
}

export interface Summary extends Record<Status, number> {
  /** "unchecked" means that some rules could not be judged, or with a `reason`, the target itself. */
  outcome: "passed" | "failed" | "unchecked";
  reason?: string;
  strict: boolean;
  accepted: number;
  /** Rules in the baseline that no longer have a finding. */
  stale: string[];
}

export interface Report {
  target: string;
  server?: {
    transport: "http" | "stdio";
    url?: string;
    name?: string;
    version?: string;
    eras: Era[];
  };
  documents: { kind: Kind; where: string; level?: 1 | 2 | 3 }[];
  /** One for every rule. */
  results: Result[];
  summary: Summary;
}

/** Whether the rule passed with something worth knowing. */
export const isNote = ({ evidence }: Result): boolean => evidence[0]?.status === "note";

/** Whether this result by itself fails the check. */
export const failsCheck = ({ status, accepted }: Result, strict: boolean): boolean =>
  !accepted && (status === "fail" || (strict && (status === "warn" || status === "error")));
