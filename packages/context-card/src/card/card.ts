import { basename } from "node:path";
import type { Card } from "@mcp-cards/card-renderer";
import { domainOf, type Identity, nameOf, versionLabel } from "../identity/identity.js";
import { labelOf } from "../instructions/document.js";
import { CitationCheck } from "../memory/citations/check.js";
import { leftOutNote, originOf } from "../memory/listing.js";
import { isCurrent, newestFirst } from "../memory/order.js";
import type { OpenProject } from "../open-project.js";
import { MARKDOWN_TYPE } from "../sources.js";
import { type MemoryOverview, type Overview, overviewOf } from "./overview.js";

export { renderHtml, renderMarkdown, viewMeta } from "@mcp-cards/card-renderer";

// More would make the page slow. It says how many are not shown.
const FACTS_ON_A_PAGE = 20_000;

export interface ProjectCard {
  card: Card;
  sections: number;
  facts: number;
  /** Sources that could not be read. The card says so too. */
  problems: string[];
}

/** With the newest `mostFacts` facts. Personal memory is never on it. */
export async function cardOf(
  project: OpenProject,
  mostFacts = FACTS_ON_A_PAGE,
): Promise<ProjectCard> {
  const overview = await overviewOf(project);
  const { scan, problems } = overview.context;
  const identity = overview.identity.identity ?? {};
  const identityProblems = overview.identity.problems ?? [];
  const memory = memoryTab(overview.memory, project.root, project.showsMemory ? mostFacts : 0);
  const details = {
    Id: identity.id,
    Homepage: identity.homepage,
    Problem: identityProblems.join(" "),
  };
  const card: Card = {
    name: nameOf(identity) ?? basename(project.root),
    title: titleOf(identity),
    description: identity.description,
    domain: domainOf(identity),
    chips: [identity.vendor, identity.status, identity.license].filter(
      (chip) => chip !== undefined,
    ),
    accent: identity.accent,
    details: Object.entries(details).flatMap(([label, value]) => (value ? [{ label, value }] : [])),
    skills: [...(identity.capabilities ?? [])],
    context: {
      documents: (scan?.files ?? []).map((file) => ({
        source: labelOf(file),
        markdown: file.parsed.text,
      })),
      notices: [...problems, ...(scan?.warnings ?? []), ...(scan?.notices ?? [])],
    },
    memory,
    discovery: discoveryRows(overview),
  };
  return {
    card,
    sections: scan?.main?.parsed.outline.sections.length ?? 0,
    facts: memory.total,
    problems: [...problems, ...overview.memory.problems, ...identityProblems],
  };
}

function titleOf(identity: Identity): string | undefined {
  const { protocols = [] } = identity;
  const parts = [
    protocols.includes("a2a") && "A2A agent",
    protocols.includes("mcp") && "MCP server",
    versionLabel(identity),
  ];
  return parts.filter(Boolean).join(" · ") || undefined;
}

function memoryTab(
  { facts = [], problems, notice, warnings = [] }: MemoryOverview,
  root: string,
  mostFacts: number,
): NonNullable<Card["memory"]> {
  const now = Date.now();
  const current = facts.filter((fact) => isCurrent(fact, now));
  const replaced = facts.filter((fact) => fact.replacedBy).length;
  const leftOut = leftOutNote({ replaced, expired: facts.length - current.length - replaced });
  return {
    total: current.length,
    facts: newestFirst(current)
      .slice(0, mostFacts)
      .map(new CitationCheck(root).checked)
      .map((fact) => ({
        ...fact,
        tags: fact.tags && [...fact.tags],
        citations: fact.citations && [...fact.citations],
        pinned: fact.priority === "critical",
        written: originOf(fact),
      })),
    notices: [...problems, ...warnings, notice, leftOut || undefined].filter(
      (line) => typeof line === "string",
    ),
  };
}

function discoveryRows({ context, memory, identity }: Overview): Card["discovery"] {
  const main = context.scan?.main;
  const hasMemory = memory.content !== undefined || Boolean(memory.facts?.length);
  const rows = {
    context: main && { source: main.name, mediaType: MARKDOWN_TYPE },
    memory: hasMemory ? memory.store : undefined,
    identity: identity.document,
  };
  return Object.entries(rows).flatMap(([concern, row]) =>
    row ? [{ concern, source: row.source, mediaType: row.mediaType }] : [],
  );
}
