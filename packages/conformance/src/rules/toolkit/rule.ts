import type * as z from "zod";
import type { Evidence } from "../../evidence/evidence.js";
import { JsonNode } from "../../json/node.js";
import { quote } from "../../json/quote.js";

export interface Rule {
  /** Permanent, such as `card/name`. */
  id: string;
  level: "MUST" | "SHOULD";
  /** The level is our reading: the source has no keyword, or only implies the rule. */
  inferred?: boolean;
  /** The test is a guess, so it warns whatever the level. */
  heuristic?: boolean;
  /** A breach is only a note: the official SDKs skip the rule, or it is not clear that it binds. */
  advisory?: boolean;
  /** The specification and its section. */
  clause: string;
  /** What has to hold. */
  requires: string;
  fix: string;
}

/** One thing that a rule saw. The message says what was seen, and the rule says what was due. */
export interface Observation {
  /** "warn" is a breach that is no failure, and "note" is no breach. */
  outcome: "pass" | "broken" | "warn" | "note" | "skip" | "error";
  message: string;
  where?: string;
}

export type Observed = Observation | false | undefined | readonly Observed[];

export interface RuleOver<Subject> extends Rule {
  /** Observing nothing means that the rule does not apply. */
  test(subject: Subject, evidence: Evidence): Observed;
}

export interface TestableRule extends Rule {
  test(evidence: Evidence): Observation[];
}

const observation =
  (outcome: Observation["outcome"]) =>
  (message: string): Observation => ({ outcome, message });
export const pass = observation("pass");
export const broken = observation("broken");
export const warn = observation("warn");
export const note = observation("note");
export const skip = observation("skip");
export const unknown = observation("error");

export const verdict = (holds: unknown, seen: string): Observation =>
  holds ? pass(seen) : broken(seen);

export function flatten(observed: Observed): Observation[] {
  if (!observed) return [];
  return "outcome" in observed ? [observed] : observed.flatMap(flatten);
}

/** The faults, or a pass that says `otherwise` when there are none. */
export function faultsOrPass(faults: Observed, otherwise: string): Observation[] {
  const found = flatten(faults);
  return found.length > 0 ? found : [pass(otherwise)];
}

/** Rules that are tested on each subject. In place of a subject may stand why there is none. */
export function rulesOver<Subject extends { where?: string }>(
  subjectsOf: (evidence: Evidence) => (Subject | Observation)[],
  rules: RuleOver<NoInfer<Subject>>[],
): TestableRule[] {
  return rules.map((rule) => ({
    ...rule,
    test: (evidence) =>
      subjectsOf(evidence).flatMap((subject) =>
        "outcome" in subject
          ? subject
          : flatten(rule.test(subject, evidence)).map((one) => ({ where: subject.where, ...one })),
      ),
  }));
}

export function describe({ path, value }: JsonNode): string {
  const shown =
    typeof value !== "object" || value === null
      ? quote(value)
      : `${Object.keys(value).length === 0 ? "an empty" : "an"} ${Array.isArray(value) ? "array" : "object"}`;
  return `${path || "The document"} is ${shown}`;
}

type Test = RegExp | ((value: unknown) => unknown);

export function required(node: JsonNode, test: Test): Observation {
  const holds =
    test instanceof RegExp ? node.text !== undefined && test.test(node.text) : test(node.value);
  return verdict(holds, `${describe(node)}.`);
}

export const optional = (node: JsonNode, test: Test): Observed =>
  node.present && required(node, test);

/** Where a value departs from `schema`, each at its own path. */
export function checkShape(node: JsonNode, schema: z.ZodType): Observed {
  const issues = schema.safeParse(node.value).error?.issues ?? [];
  const faults = issues.map((issue) => {
    const place = issue.path.reduce<JsonNode>(
      (parent, key) =>
        typeof key === "number"
          ? new JsonNode((parent.value as unknown[])[key], `${parent.path}[${key}]`)
          : parent.get(String(key)),
      node,
    );
    const due = issue.code === "invalid_type" && place.present && issue.expected;
    const wanted = due ? `, where ${due === "record" ? "object" : due} is the type` : "";
    return broken(`${describe(place)}${wanted}.`);
  });
  return faultsOrPass(faults, `${node.path || "The document"} has the right shape.`);
}

export const checkShapeIfPresent = (node: JsonNode, schema: z.ZodType): Observed =>
  node.present && checkShape(node, schema);
