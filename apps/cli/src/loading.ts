// Whether the host, started in this folder, would load an entry at all.
import { findEntry, type Obstacle, type ScopedConfig } from "@mcp-cards/hosts";
import type { Place } from "./configured.js";
import type { OurEntry } from "./recognise.js";

/** Throws a `UserError` if another file of the host's cannot be read. */
export function obstacleTo(place: Place, { entry, disabled }: OurEntry): Obstacle | undefined {
  if (disabled) {
    return { kind: "off", message: "It is switched off.", fix: "Enable it in the host." };
  }
  const own = place.host.obstacle(process.cwd(), place, entry.name);
  if (own && own.kind !== "asks") return own;
  const winner = overridingConfig(place, entry.name);
  if (!winner) return own;
  return {
    kind: "off",
    message: `The entry of the same name at ${winner.scope} scope, in ${winner.file.path}, is used here instead.`,
    fix: "If you did not mean that, delete one of the two.",
  };
}

function overridingConfig({ host, scope, file }: Place, name: string): ScopedConfig | undefined {
  if (!host.overrides) return undefined;
  const configs = host.configsAt(process.cwd());
  const own = configs.findIndex((one) => one.scope === scope && one.file.path === file.path);
  return configs.slice(0, own).find((config) => {
    const { kind = "asks" } = host.obstacle(process.cwd(), config, name) ?? {};
    return kind === "asks" && findEntry(config.file, name);
  });
}
