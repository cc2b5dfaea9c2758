import type { HostProfile } from "../hosts/effect.js";
import { quote } from "../json/quote.js";
import type { Finding } from "../report/report.js";

export interface NamedTool {
  server: string;
  tool: string;
}

/** The groups of tools, from more than one server, for which `keyOf` gives the same. */
function shared(tools: NamedTool[], keyOf: (one: NamedTool) => string): [string, NamedTool[]][] {
  const groups = new Map<string, NamedTool[]>();
  for (const one of tools) {
    const group = groups.get(keyOf(one)) ?? [];
    groups.set(keyOf(one), group);
    group.push(one);
  }
  return [...groups].filter(([, group]) => group.some(({ server }) => server !== group[0]?.server));
}

const serversOf = (group: NamedTool[]): string =>
  [...new Set(group.map(({ server }) => quote(server)))].join(" and ");

/** Tool names that several servers use, and those that become alike in the host. */
export function collisions(tools: NamedTool[], host: HostProfile | undefined): Finding[] {
  const merged = host ? shared(tools, ({ server, tool }) => host.fullName(server, tool)) : [];
  const lost = merged.map(([name, group]): Finding => {
    const owners = group.map(({ server, tool }) => `${quote(tool)} of ${quote(server)}`);
    const outcome = host?.separatesClashes ? "the host tells them apart" : "only one is offered";
    return {
      status: host?.separatesClashes ? "warn" : "fail",
      message: `${owners.join(" and ")} ${owners.length > 2 ? "all" : "both"} become ${quote(name)}, so ${outcome}. Rename an entry.`,
    };
  });
  const namesByServers = new Map<string, string[]>();
  for (const [name, group] of shared(tools, ({ tool }) => tool))
    namesByServers.set(serversOf(group), [...(namesByServers.get(serversOf(group)) ?? []), name]);
  const risk = host
    ? "The host adds each entry's name, but a model can still mix them up."
    : "The host may offer only one of each.";
  const repeated = [...namesByServers].map(([servers, names]): Finding => {
    const more = names.length > 8 ? ` and ${names.length - 8} more` : "";
    const list = names.slice(0, 8).map(quote).join(", ");
    return { status: "warn", message: `${servers} each have ${list}${more}. ${risk}` };
  });
  return [...lost, ...repeated];
}
