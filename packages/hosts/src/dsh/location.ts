import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@mcp-cards/core";
import { resolvePathSetting } from "@mcp-cards/core/internal";
import type { ConfigFile } from "../entry.js";
import { dshFormat } from "./format.js";

export interface DshScope {
  /** Defaults to "web". */
  profile?: string;
  /** The file that covers every profile. */
  global?: boolean;
}

const FILE_NAME = "cordis.patch.yml";
const NOT_A_PROFILE = /^$|^node_modules$|[/\\<>:"|?*\p{Cc}]|[. ]$/iu;

export const dshHome = (): string =>
  resolvePathSetting("DSH_HOME", process.env.DSH_HOME || "~/.dsh");

/** The global file, and that of each profile. */
export function dshFiles(): ConfigFile[] {
  const folder = join(dshHome(), "profiles");
  const profiles = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => !NOT_A_PROFILE.test(name))
    .map((profile) => dshConfig({ profile }));
  return [dshConfig({ global: true }), ...profiles];
}

/** DeepSeek Harness's patch file, under `DSH_HOME` or `~/.dsh`. */
export function dshConfig({ profile, global }: DshScope = {}): ConfigFile {
  if (global && profile !== undefined) {
    throw new UserError({
      code: "invalid_profile",
      message: "A profile was named together with the global file, which covers every profile.",
      next: "Choose one of the two.",
    });
  }
  if (profile !== undefined && NOT_A_PROFILE.test(profile)) {
    throw new UserError({
      code: "invalid_profile",
      message: `${JSON.stringify(profile)} cannot be the name of a DSH profile.`,
      next: "Give the name of a folder in DSH's profiles folder, such as web.",
    });
  }
  const home = dshHome();
  const folder = global ? home : join(home, "profiles", profile ?? "web");
  return { path: join(folder, FILE_NAME), format: dshFormat };
}
