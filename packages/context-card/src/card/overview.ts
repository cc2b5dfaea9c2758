import type { IdentityReading } from "../identity/identity.js";
import { type InstructionScan, scanInstructions } from "../instructions/scan.js";
import type { Fact, MemoryStore, StoreDescription } from "../memory/store.js";
import type { OpenProject } from "../open-project.js";
import { collectProblem } from "../project/problems.js";

/** A source that cannot be read is undefined here, with the reason among its `problems`. */
export interface Overview {
  context: { scan: InstructionScan | undefined; problems: string[] };
  memory: MemoryOverview;
  identity: IdentityReading;
}

export interface MemoryOverview extends StoreDescription {
  store: Pick<MemoryStore, "source" | "mediaType"> | undefined;
  facts: readonly Fact[] | undefined;
  warnings?: readonly string[];
  problems: string[];
}

const UNREADABLE = "Memory cannot be read. Its owner can see why with `context-card memory list`.";

export async function memoryOverview(project: OpenProject): Promise<MemoryOverview> {
  const problems: string[] = [];
  const read = await collectProblem(problems, async () => {
    const { store } = await project.memory("project");
    const { source, mediaType } = store;
    return {
      store: { source, mediaType },
      facts: await store.list(),
      warnings: store.warnings?.(),
      ...(await store.describe?.()),
    };
  });
  const overview = { store: undefined, facts: undefined, ...read, problems };
  if (project.showsMemory) return overview;
  // Notices and errors may quote the private file.
  return {
    ...overview,
    notice: undefined,
    warnings: [],
    problems: problems.length > 0 ? [UNREADABLE] : [],
  };
}

export async function overviewOf(project: OpenProject): Promise<Overview> {
  const problems: string[] = [];
  const found = await collectProblem(problems, () => scanInstructions(project));
  const [memory, identity] = [await memoryOverview(project), await project.identity()];
  const shown = (messages: readonly string[] = []): string[] => messages.map(project.redact);
  return {
    context: {
      scan: found && { ...found, notices: shown(found.notices) },
      problems: shown(problems),
    },
    memory: { ...memory, problems: shown(memory.problems) },
    identity: { ...identity, problems: shown(identity.problems) },
  };
}
