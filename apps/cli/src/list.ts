import { headingOf, NONE_INSTALLED, readConfigs, type TargetFlags } from "./host-configs.js";
import { reportError, say } from "./output.js";
import { isProjectEntry, LINK_FILE } from "./project-entry.js";

export function list(flags: TargetFlags & { json?: boolean }): void {
  const configs = readConfigs(flags);
  for (const { error } of configs) if (error) reportError(error);
  const used = configs.filter(({ entries }) => entries.length > 0);
  if (flags.json) {
    const rows = used.flatMap(({ host, scope, file, entries }) =>
      entries.map(({ entry: { name }, servers, script, disabled = false }) => {
        return { host: host.id, scope, file: file.path, name, servers, script, disabled };
      }),
    );
    console.log(JSON.stringify(rows, null, 2));
    return;
  }
  if (used.length === 0) say(NONE_INSTALLED);
  for (const config of used) {
    say(headingOf(config));
    for (const { entry, servers, script, disabled } of config.entries) {
      const holds = servers.join() === entry.name ? "" : ` (${servers.join(", ")})`;
      const runner = isProjectEntry(entry.args) ? `~/${LINK_FILE}` : entry.command;
      const state = disabled ? " (switched off)" : "";
      say(`  ${(entry.name + holds + state).padEnd(14)} ${script ?? runner}`);
    }
  }
}
