// Apart from packages.ts, which every launch loads, and which therefore imports nothing of core.
import { realpathSync } from "node:fs";
import { UsageError } from "@mcp-cards/core";
import { findPackage } from "./packages.js";
import { npmName, type PackageName } from "./servers.js";

/** The real folder of a package that must be there. */
export function packageFolder(name: PackageName): string {
  const folder = findPackage(name);
  if (folder) return realpathSync(folder);
  throw new UsageError({
    code: "package_missing",
    message: `${npmName(name)} is not installed beside this launcher.`,
    next: `Run \`npm install ${npmName(name)}\` where you installed mcp-cards, or \`pnpm build\` in a checkout.`,
  });
}
