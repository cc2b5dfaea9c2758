import { counted } from "@mcp-cards/core";
import type { Evidence, Server } from "../evidence/evidence.js";
import { offerOf } from "../evidence/offer.js";
import { type Effect, effectsOf, type HostProfile } from "../hosts/effect.js";
import { HOST_PROFILES } from "../hosts/profiles.js";
import { quote } from "../json/quote.js";
import { sentIn, serverInfoOf, serverOn } from "./toolkit/exchanges.js";
import {
  broken,
  faultsOrPass,
  note,
  type Observation,
  skip,
  type TestableRule,
  unknown,
  warn,
} from "./toolkit/rule.js";

const NAMES_SHOWN = 5;
const WEIGHTS = {
  Rejects: broken,
  Hides: broken,
  Cuts: warn,
  Renames: note,
  Drops: note,
  Shows: note,
};

export function observationOf({ verb, what, tools }: Effect): Observation {
  const more = tools.length - NAMES_SHOWN;
  const names = tools.slice(0, NAMES_SHOWN).map(quote).join(", ");
  const list = names && `: ${names}${more > 0 ? ` and ${more} more` : ""}`;
  return WEIGHTS[verb](`${verb} ${what}${list}.`);
}

/** People mostly call an entry by the last part of the server's own name. */
function likelyEntryName(server: Server): string {
  const names = sentIn(server, "open").map((opening) => serverInfoOf(opening).get("name").text);
  return names.find(Boolean)?.split("/").at(-1)?.slice(0, 64) || "server";
}

function test(host: HostProfile, evidence: Evidence): Observation[] {
  const { hosts = [], entryName } = evidence.extraChecks ?? {};
  if (!hosts.includes(host.id)) return [skip(`${host.title} was not asked about.`)];
  const server = serverOn(evidence);
  if ("outcome" in server) return [server];
  if (server.unreachable) return [unknown(server.unreachable)];
  if (!host.eras.some((era) => server.eras.includes(era)))
    return [broken(`Rejects the server, which speaks only the ${server.eras[0]} era.`)];
  const offer = offerOf(server, host.eras);
  if (!offer) return [unknown("The server's tools could not all be listed.")];
  return faultsOrPass(
    effectsOf(host, entryName ?? likelyEntryName(server), offer).map(observationOf),
    `Nothing is known to be lost from ${counted(offer.tools.length, "tool")} and ${counted(offer.results.length, "result")}.`,
  );
}

export const hostRules: TestableRule[] = HOST_PROFILES.map((host) => ({
  id: `host/${host.id}`,
  level: "MUST",
  inferred: true,
  clause: host.source,
  requires: `${host.title} gives the model every tool. What it cuts is a warning, and what it renames or drops is a note.`,
  fix: "Use short names of letters, digits and `_`, and plain object schemas. Put what matters first, page long results, and say limits in descriptions too.",
  test: (evidence) => test(host, evidence),
}));
