import { UsageError } from "@mcp-cards/core";
import { a2aRules } from "./a2a.js";
import { appRules } from "./apps.js";
import { authorizationRules } from "./authorization.js";
import { cardRules } from "./card.js";
import { cardRemoteRules } from "./card-remotes.js";
import { catalogRules } from "./catalog.js";
import { entryRules } from "./entry.js";
import { hostingRules } from "./hosting.js";
import { hostRules } from "./hosts.js";
import { httpRules } from "./http.js";
import { legacyRules } from "./legacy.js";
import { linkRules } from "./link.js";
import { liveRules } from "./live.js";
import { modernListRules } from "./modern-lists.js";
import { modernRequestRules } from "./modern-requests.js";
import { rpcRules } from "./rpc.js";
import { signatureRules } from "./signature.js";
import { snapshotRules } from "./snapshot.js";
import { stdioRules } from "./stdio.js";
import type { Rule, TestableRule } from "./toolkit/rule.js";
import { toolRules } from "./tools.js";
import { trustRules } from "./trust.js";

interface Section {
  title: string;
  rules: TestableRule[];
}

export const SECTIONS: Section[] = [
  { title: "Server Card", rules: [...cardRules, ...cardRemoteRules] },
  { title: "Card hosting", rules: hostingRules },
  { title: "Card against server", rules: liveRules },
  { title: "AI Catalog", rules: [...catalogRules, ...entryRules] },
  { title: "Trust and signatures", rules: [...trustRules, ...signatureRules] },
  { title: "Catalog links", rules: linkRules },
  { title: "A2A Agent Card", rules: a2aRules },
  {
    title: "Transport and basics",
    rules: [...httpRules, ...rpcRules, ...toolRules, ...stdioRules, ...appRules],
  },
  { title: "Authorization", rules: authorizationRules },
  { title: "Legacy era", rules: legacyRules },
  { title: "Modern era", rules: [...modernRequestRules, ...modernListRules] },
  { title: "Hosts", rules: hostRules },
  { title: "Snapshots", rules: snapshotRules },
];

export const testableRules: TestableRule[] = SECTIONS.flatMap((section) => section.rules);

/** Every rule, in the order of a report. */
export const rules: readonly Rule[] = testableRules.map(({ test: _test, ...rule }) => rule);

export function rulesMatching(start = ""): Rule[] {
  const found = rules.filter(({ id }) => id.startsWith(start.toLowerCase()));
  if (found.length > 0) return found;
  const families = new Set(rules.map(({ id }) => id.replace(/\/.*/, "/")));
  throw new UsageError({
    code: "unknown_rule",
    message: `No rule's id starts with ${JSON.stringify(start)}.`,
    next: `Ids start with ${[...families].join(", ")}.`,
  });
}
