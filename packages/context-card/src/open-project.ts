import { basename } from "node:path";
import { type Call, type Environment, UserError } from "@mcp-cards/core";
import { resolvePathSetting } from "@mcp-cards/core/internal";
import type { IdentityReading } from "./identity/identity.js";
import type { ReadContext } from "./instructions/document.js";
import type { Memories } from "./memory/memories.js";
import type { Memory } from "./memory/memory.js";
import type { Scope } from "./memory/store.js";
import { type Access, type ContextCardOptions, SEND_THE_TOKEN } from "./options.js";
import {
  configuredProject,
  noProject,
  type Project,
  projectFromFolder,
  projectFromRoots,
} from "./project/root.js";
import { settings } from "./settings.js";

/** One project, as one caller may see it. */
export interface OpenProject extends Project, ReadContext {
  access: Access;
  /** False when the caller may learn how many facts there are, and no more. */
  showsMemory: boolean;
  /** Says how the project was chosen, when that was not how the client would expect. */
  notice: string | undefined;
  /** A message with the root as the caller may see it. */
  redact(message: string): string;
  memory(scope: Scope, how?: Pick<Project, "shallowSearch">): Promise<Memory>;
  identity(): Promise<IdentityReading>;
}

/** Finds the project that a call is about, and keeps its memory's index between calls. */
export class ProjectFinder {
  #memories: Memories | undefined;

  constructor(
    private readonly options: ContextCardOptions,
    private readonly env: Environment,
  ) {}

  async find(access: Access, call?: Call): Promise<OpenProject | undefined> {
    const { root: given } = this.options;
    const root = given ? resolvePathSetting("root", given) : settings.root.read(this.env);
    const uris = root ? undefined : await call?.roots();
    const project = root
      ? configuredProject(root)
      : (projectFromRoots(uris ?? []) ?? projectFromFolder(process.cwd()));
    if (!project) return undefined;
    const fellBack = uris !== undefined && project.from === "start directory";
    return {
      ...project,
      access,
      exposed: access.exposed,
      showsMemory: !access.exposed || access.publishesMemory,
      redact: (message) =>
        access.exposed ? message.replaceAll(project.root, basename(project.root)) : message,
      notice: fellBack
        ? `The client named no usable root, so the project is ${project.root}, found from the start directory.`
        : undefined,
      memory: (scope, how) => this.#memory({ ...project, ...how }, scope, access),
      identity: async () =>
        (this.options.identity ?? (await import("./identity/fafa.js")).readIdentity)(project.root),
    };
  }

  async require(access: Access): Promise<OpenProject> {
    const project = await this.find(access);
    if (!project) throw noProject();
    return project;
  }

  async #memory(project: Project, scope: Scope, { exposed }: Access): Promise<Memory> {
    if (scope === "personal" && exposed) {
      throw new UserError({
        code: "memory_private",
        message: "Personal memory is never served without the token, or by an exposed server.",
        next: "Use context-card on stdio for it.",
      });
    }
    const { Memories } = await import("./memory/memories.js");
    this.#memories ??= new Memories(this.options.memory);
    return this.#memories.open(project, scope, exposed);
  }
}

export function memoryPrivate(): UserError {
  return new UserError({
    code: "memory_private",
    message: "This server's memory is not published, so it is read only with its bearer token.",
    next: `${SEND_THE_TOKEN} Or have its owner set ${settings.publishMemory.variable}=1.`,
  });
}
