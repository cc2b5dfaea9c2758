// Whether the host, started in this folder, would load an entry at all.
import type { Obstacle, ScopedConfig } from "@mcp-cards/hosts";
import { type Place, readConfigs, readPlace } from "./configured.js";
import type { OurEntry } from "./recognise.js";

/** Throws a `UserError` if a file of the host's own choices cannot be read. */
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
    return kind === "asks" && readPlace({ host, ...config }).names.includes(name);
  });
}

/** Another entry that the host loads here, and that runs one of the same servers. */
export function twinOf(
  place: Place,
  { entry, servers }: Pick<OurEntry, "entry" | "servers">,
): string | undefined {
  for (const reading of readConfigs({ host: [place.host.id] })) {
    // Each of DSH's profiles is a host of its own.
    if (reading.scope === place.scope && reading.file.path !== place.file.path) continue;
    const twin = reading.entries.find(
      (other) =>
        other.entry.name !== entry.name &&
        other.servers.some((one) => servers.includes(one)) &&
        isLoaded(reading, other),
    );
    if (twin) return `${twin.entry.name}, at ${reading.scope} scope,`;
  }
  return undefined;
}

export const isLoaded = (place: Place, ours: OurEntry): boolean =>
  (obstacleTo(place, ours)?.kind ?? "asks") === "asks";
