// Whether the host, started in this folder, would load an entry at all.
import type { Obstacle, ScopedConfig } from "@mcp-cards/hosts";
import { type ConfigTarget, readConfig, readConfigs } from "./host-configs.js";
import type { OurEntry, ServingEntry } from "./recognise.js";

/** Throws a `UserError` if a file of the host's own choices cannot be read. */
export function loadObstacle(
  target: ConfigTarget,
  { entry, disabled }: OurEntry,
): Obstacle | undefined {
  if (disabled) {
    return { kind: "off", message: "It is switched off.", fix: "Enable it in the host." };
  }
  const own = target.host.obstacle(process.cwd(), target, entry.name);
  if (own && own.kind !== "asks") return own;
  const winner = overridingConfig(target, entry.name);
  if (!winner) return own;
  return {
    kind: "off",
    message: `The entry of the same name at ${winner.scope} scope, in ${winner.file.path}, is used here instead.`,
    fix: "If you did not mean that, delete one of the two.",
  };
}

function overridingConfig(
  { host, scope, file }: ConfigTarget,
  name: string,
): ScopedConfig | undefined {
  if (!host.overrides) return undefined;
  const configs = host.configsAt(process.cwd());
  const own = configs.findIndex((one) => one.scope === scope && one.file.path === file.path);
  return configs.slice(0, own).find((config) => {
    const { kind = "asks" } = host.obstacle(process.cwd(), config, name) ?? {};
    return kind === "asks" && readConfig({ host, ...config }).names.includes(name);
  });
}

/** Another entry that the host loads here, and that runs one of the same servers. */
export function duplicateOf(
  target: ConfigTarget,
  { entry, servers }: ServingEntry,
): string | undefined {
  for (const config of readConfigs({ host: [target.host.id] })) {
    // Each of DSH's profiles is a host of its own.
    if (config.scope === target.scope && config.file.path !== target.file.path) continue;
    const duplicate = config.entries.find(
      (other) =>
        other.entry.name !== entry.name &&
        other.servers.some((one) => servers.includes(one)) &&
        isLoaded(config, other),
    );
    if (duplicate) return `${duplicate.entry.name}, at ${config.scope} scope,`;
  }
  return undefined;
}

export const isLoaded = (target: ConfigTarget, ours: OurEntry): boolean =>
  (loadObstacle(target, ours)?.kind ?? "asks") === "asks";
