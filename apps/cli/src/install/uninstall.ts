import { isInside } from "@mcp-cards/core/internal";
import { repositoryRoot } from "@mcp-cards/hosts";
import { serversNamed } from "../choices.js";
import { type HostConfig, headingOf, readConfigs, type TargetFlags } from "../host-configs.js";
import { briefs } from "../manifests.js";
import { reportError, say } from "../output.js";
import { PROJECT_ARGS } from "../project-entry.js";
import type { OurEntry } from "../recognise.js";
import { isServerName, LAUNCHER, type ServerName } from "../servers.js";
import { hasHook, setHook } from "./hooks.js";
import { applyPlan, NOTHING_WRITTEN, type Plan } from "./plan.js";
import { pick } from "./prompt.js";

export async function uninstall(
  words: string[],
  flags: TargetFlags & { dryRun?: boolean },
): Promise<void> {
  const servers = serversNamed(words.filter((word) => word !== LAUNCHER));
  const isNamed = (one: OurEntry): boolean =>
    words.includes(one.entry.name) || one.servers.some((name) => servers.includes(name));
  // Some hosts read the folders above a project too, which are not this project's to change.
  const top = repositoryRoot(process.cwd()) ?? process.cwd();
  const read = (): HostConfig[] =>
    readConfigs(flags).filter(({ folder = top }) => isInside(top, folder));
  const configs = read();
  for (const { error } of configs) if (error) reportError(error);
  const remaining = ({ entry, servers: served }: OurEntry): ServerName[] =>
    words.includes(LAUNCHER) && entry.name === LAUNCHER
      ? []
      : served.filter((name) => !servers.includes(name));
  // Also true of a hook whose entries were deleted some other way.
  const losesHook = (target: HostConfig, all: HostConfig[]): boolean =>
    !target.error &&
    hasHook(target) &&
    !all
      .filter((one) => hooksPathOf(one) === hooksPathOf(target))
      .flatMap(({ entries }) => entries)
      .some((one) => briefs({ ...one, servers: remaining(one) }));
  const affected = configs
    .map((config) => ({ ...config, entries: config.entries.filter(isNamed) }))
    .filter((config) => config.entries.length > 0 || losesHook(config, configs));
  if (affected.length === 0)
    return say(
      `Nothing to remove at ${flags.scope} scope. \`mcp-cards list\` shows what is installed.`,
    );

  for (const config of flags.host ? affected : await askConfigs(affected)) {
    if (config.entries.length > 0)
      await applyPlan(config, planFor(config, remaining), flags.dryRun).catch(reportError);
    // Read again, since another uninstall may have removed the other entries meanwhile.
    if (losesHook(config, read())) await setHook(config, false, flags.dryRun).catch(reportError);
  }
  if (flags.dryRun) say(NOTHING_WRITTEN);
}

const hooksPathOf = (target: HostConfig): string | undefined =>
  target.host.hooksConfig(target)?.path;

function planFor({ entries, file }: HostConfig, remaining: (one: OurEntry) => ServerName[]): Plan {
  const removedEntries = entries.map(({ entry: { command, name }, script, servers }) => ({
    // A name that was written by hand may be one that we would refuse to write.
    name: isServerName(name) ? name : LAUNCHER,
    command,
    args: [script ?? "", ...PROJECT_ARGS, "--stdio", "serve", ...servers],
  }));
  const plan: Required<Plan> = { add: [], remove: [], removedEntries, outcomes: [], notes: [] };
  for (const one of entries) {
    const { name, command, args } = one.entry;
    const kept = remaining(one);
    if (!one.managed) {
      reportError(`${name} was written by hand in ${file.path}. Delete it there.`);
    } else if (kept.length === 0) {
      plan.remove.push(name);
      plan.outcomes.push(`${name}: removed`);
    } else {
      const keptArgs = args.filter((word) => !isServerName(word) || kept.includes(word));
      plan.add.push({ name, command, args: keptArgs });
      plan.outcomes.push(`${name}: now serves ${kept.join(", ")}`);
    }
  }
  return plan;
}

const askConfigs = (configs: HostConfig[]): Promise<HostConfig[]> =>
  pick({
    message: "Which hosts should lose them?",
    choices: configs.map((value) => ({ value, label: headingOf(value), chosen: true })),
    otherwise: `Name them with --host. Installed in: ${[...new Set(configs.map(({ host }) => host.id))].join(", ")}.`,
  });
