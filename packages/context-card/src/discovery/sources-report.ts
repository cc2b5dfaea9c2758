import { APP_MIME_TYPE, counted, type Reply } from "@mcp-cards/core";
import { overviewOf } from "../card/overview.js";
import { labelOf } from "../instructions/document.js";
import type { OpenProject } from "../open-project.js";
import { collectProblem } from "../project/problems.js";
import { INSTRUCTIONS_FILE, SOURCES } from "../sources.js";
import { SERVER_CARD_URI, VIEW_URI } from "./server-info.js";

const MAX_FILES_NAMED = 50;

const surfaces = {
  mcp: {
    serverCard: `resource ${SERVER_CARD_URI}`,
    card: `resource ${VIEW_URI} (MCP App, ${APP_MIME_TYPE})`,
  },
  http: {
    serverCard: "GET /mcp/server-card",
    aiCatalog: "GET /.well-known/ai-catalog.json",
    card: "GET /card",
  },
};

/** A source that cannot be read has an `error` in place of its count, never a count of zero. */
const unreadable = (problems: string[]): object => ({ present: true, error: problems.join(" ") });

export async function sourcesReport(project: OpenProject): Promise<Reply> {
  const { context, memory, identity } = await overviewOf(project);
  const { scan } = context;
  const { source, mediaType } = identity.document ?? identity.manifest ?? SOURCES.identity;
  const report = {
    project: { path: project.redact(project.root), from: project.from },
    context: {
      source: scan?.main?.name ?? INSTRUCTIONS_FILE,
      mediaType: SOURCES.context.mediaType,
      ...(scan
        ? {
            present: scan.main !== undefined,
            sections: scan.main?.parsed.outline.sections.length ?? 0,
          }
        : unreadable(context.problems)),
    },
    memory: {
      ...(memory.store ?? SOURCES.memory),
      ...(memory.facts
        ? {
            present: memory.facts.length > 0 || memory.profile !== undefined,
            facts: memory.facts.length,
          }
        : unreadable(memory.problems)),
    },
    identity: { source, mediaType, present: identity.document !== undefined },
    surfaces,
  };

  const labels = (scan?.files ?? []).map(labelOf);
  const more =
    labels.length > MAX_FILES_NAMED ? `, and ${labels.length - MAX_FILES_NAMED} more` : "";
  const isPlain = labels.every((label) => label === INSTRUCTIONS_FILE);
  const personalProblems: string[] = [];
  const personal = project.access.exposed
    ? undefined
    : await collectProblem(personalProblems, async () => {
        const { store } = await project.memory("personal");
        const { length } = await store.list();
        return length > 0
          ? `Personal memory has ${counted(length, "fact")}, in ${store.source}.`
          : undefined;
      });
  return {
    text: JSON.stringify(report, null, 2),
    hints: [
      isPlain
        ? undefined
        : `Instruction files: ${labels.slice(0, MAX_FILES_NAMED).join(", ")}${more}.`,
      ...(scan?.warnings ?? []).map((warning) => `Warning: ${warning}`),
      ...(scan?.notices ?? []),
      memory.notice,
      personal,
      ...personalProblems,
      identity.manifest &&
        `Identity is read from ${identity.manifest.source}. "present" is about agent.fafa, which "context-card init" writes.`,
      ...(identity.problems ?? []),
    ],
  };
}
