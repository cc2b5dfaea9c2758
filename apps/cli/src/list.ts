import { headingOf, NONE_INSTALLED, type PlaceFlags, readConfigs } from "./configured.js";
import { complain, say } from "./output.js";
import { isProjectEntry, LINK_FILE } from "./project-entry.js";

export function list(flags: PlaceFlags & { json?: boolean }): void {
  const readings = readConfigs(flags);
  for (const { error } of readings) if (error) complain(String(error));
  const used = readings.filter(({ entries }) => entries.length > 0);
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
  for (const reading of used) {
    say(headingOf(reading));
    for (const { entry, servers, script, disabled } of reading.entries) {
      const holds = servers.join() === entry.name ? "" : ` (${servers.join(", ")})`;
      const runner = isProjectEntry(entry.args) ? `~/${LINK_FILE}` : entry.command;
      const state = disabled ? " (switched off)" : "";
      say(`  ${(entry.name + holds + state).padEnd(14)} ${script ?? runner}`);
    }
  }
}
