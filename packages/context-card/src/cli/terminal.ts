import { revealInvisible } from "@mcp-cards/core";
import type { Memory } from "../memory/memory.js";
import type { Scope } from "../memory/store.js";
import { type OpenProject, ProjectFinder } from "../open-project.js";
import { localAccess } from "../options.js";

export const currentProject = (): Promise<OpenProject> =>
  new ProjectFinder({}, process.env).require(localAccess(process.env));

export const memoryOf = async ({ scope }: { scope: Scope }): Promise<Memory> =>
  (await currentProject()).memory(scope);

/** A message for the person. Text from files may hold terminal escapes, so they are spelt out. */
export const say = (message: string): void => console.error(revealInvisible(message));

export const print = (output: string): void => void process.stdout.write(output);

export const printLines = (lines: readonly string[]): void =>
  print(lines.map((line) => `${revealInvisible(line)}\n`).join(""));
