import { LRUCache } from "lru-cache";
import type { Project } from "../project/root.js";
import { projectStore } from "./fafm/locations.js";
import { Memory } from "./memory.js";
import { personalStore, personalVersion } from "./personal/store.js";
import type { MemoryStore, Scope } from "./store.js";

/** Keeps the memories used last open, so that their search indexes last between calls. */
export class Memories {
  readonly #opened = new LRUCache<string, Promise<Memory>>({ max: 8 });

  constructor(private readonly customStore?: (root: string, scope: Scope) => MemoryStore) {}

  open(project: Project, scope: Scope, exposed: boolean): Promise<Memory> {
    const version = scope === "personal" && !this.customStore && personalVersion(project.root);
    const key = JSON.stringify([scope, project, exposed, version]);
    const memory =
      this.#opened.get(key) ??
      this.#store(project, scope, exposed).then(
        (store) => new Memory(store, { ...project, exposed }),
      );
    this.#opened.set(key, memory);
    memory.catch(() => this.#opened.delete(key));
    return memory;
  }

  async #store(project: Project, scope: Scope, exposed: boolean): Promise<MemoryStore> {
    if (this.customStore) return this.customStore(project.root, scope);
    // Publishing memory is consent for the project's own file only.
    return scope === "personal" ? personalStore(project) : projectStore(project, !exposed);
  }
}
