import { isInside } from "@mcp-cards/core/internal";
import { repositoryRoot } from "@mcp-cards/hosts";
import { briefs } from "../briefing/setting.js";
import { serversNamed } from "../choices.js";
import { headingOf, type PlaceFlags, type Reading, readConfigs } from "../configured.js";
import { complain, say } from "../output.js";
import { PROJECT_ARGS } from "../project-entry.js";
import type { OurEntry } from "../recognise.js";
import { isServerName, LAUNCHER, SERVER_NAMES, type ServerName } from "../servers.js";
import { pick } from "./ask.js";
import { change, NOTHING_WRITTEN, type Plan } from "./change.js";
import { hasHook, setHook } from "./hooks.js";

export async function uninstall(
  words: string[],
  flags: PlaceFlags & { dryRun?: boolean },
): Promise<void> {
  const servers = serversNamed(words.filter((word) => word !== LAUNCHER));
  const isNamed = (one: OurEntry): boolean =>
    words.includes(one.entry.name) || one.servers.some((name) => servers.includes(name));
  // Some hosts read the folders above a project too, which are not this project's to change.
  const top = repositoryRoot(process.cwd()) ?? process.cwd();
  const readings = readConfigs(flags).filter(({ folder = top }) => isInside(top, folder));
  for (const { error } of readings) if (error) complain(String(error));
  const removed = (one: OurEntry): ServerName[] =>
    words.includes(LAUNCHER) && one.entry.name === LAUNCHER ? SERVER_NAMES : servers;
  // Also true of a hook whose entries were deleted some other way.
  const losesHook = (place: Reading): boolean =>
    !place.error &&
    hasHook(place) &&
    !readings
      .filter((one) => hooksPathOf(one) === hooksPathOf(place))
      .flatMap(({ entries }) => entries)
      .some((one) =>
        briefs(
          one.entry,
          one.servers.filter((name) => !removed(one).includes(name)),
        ),
      );
  const holding = readings
    .map((reading) => ({ ...reading, entries: reading.entries.filter(isNamed) }))
    .filter((reading) => reading.entries.length > 0 || losesHook(reading));
  if (holding.length === 0)
    return say(
      `Nothing to remove at ${flags.scope} scope. \`mcp-cards list\` shows what is installed.`,
    );

  for (const reading of flags.host ? holding : await askPlaces(holding)) {
    // First, since Gemini CLI keeps both in one file, which the last entry's removal may delete.
    if (losesHook(reading)) await setHook(reading, false, flags.dryRun);
    if (reading.entries.length > 0)
      await change(reading, async () => planFor(reading, removed), flags.dryRun);
  }
  if (flags.dryRun) say(NOTHING_WRITTEN);
}

const hooksPathOf = (place: Reading): string | undefined => place.host.hooksConfig(place)?.path;

function planFor({ entries, file }: Reading, removed: (one: OurEntry) => ServerName[]): Plan {
  const leaving = entries.map(({ entry: { command, name }, script, servers }) => ({
    // A name that was written by hand may be one that we would refuse to write.
    name: isServerName(name) ? name : LAUNCHER,
    command,
    args: [script ?? "", ...PROJECT_ARGS, "--stdio", "serve", ...servers],
  }));
  const plan: Required<Plan> = { add: [], remove: [], leaving, outcomes: [], notes: [] };
  for (const one of entries) {
    const { name, command, args } = one.entry;
    const gone: string[] = removed(one);
    const kept = one.servers.filter((server) => !gone.includes(server));
    if (!one.managed) {
      complain(`${name} was written by hand in ${file.path}. Delete it there.`);
    } else if (kept.length === 0) {
      plan.remove.push(name);
      plan.outcomes.push(`${name}: removed`);
    } else {
      plan.add.push({ name, command, args: args.filter((word) => !gone.includes(word)) });
      plan.outcomes.push(`${name}: now serves ${kept.join(", ")}`);
    }
  }
  return plan;
}

const askPlaces = (readings: Reading[]): Promise<Reading[]> =>
  pick({
    message: "Which hosts should lose them?",
    choices: readings.map((value) => ({ value, label: headingOf(value), chosen: true })),
    otherwise: `Name them with --host. Installed in: ${[...new Set(readings.map(({ host }) => host.id))].join(", ")}.`,
  });
