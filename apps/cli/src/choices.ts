// Turns the words of a command line into servers and hosts.
import { UsageError } from "@mcp-cards/core";
import { type Host, knownHosts } from "@mcp-cards/hosts";
import { isServerName, SERVER_NAMES, type ServerName } from "./servers.js";

const wordsIn = (values: readonly string[]): string[] => [
  ...new Set(values.flatMap((value) => value.toLowerCase().split(/[,\s]+/)).filter(Boolean)),
];

export function serversNamed(values: readonly string[]): ServerName[] {
  return wordsIn(values).map((word) => {
    const name = word.replace(/^@mcp-cards\//, "");
    if (isServerName(name)) return name;
    const isRelay = name === "relay";
    throw new UsageError({
      code: "unknown_server",
      message: isRelay
        ? "The relay is a web service, which no host launches."
        : `No server is named ${JSON.stringify(word)}.`,
      next: isRelay
        ? "Start it with `mcp-cards relay`, and name agent-card here to use it."
        : `Choose from ${SERVER_NAMES.join(", ")}.`,
    });
  });
}

export const hostIds = (): string =>
  knownHosts()
    .map(({ id }) => id)
    .join(", ");

export function hostsNamed(values: readonly string[] = []): Host[] {
  return wordsIn(values).map((word) => {
    const host = knownHosts().find(({ id }) => id === word);
    if (host) return host;
    throw new UsageError({
      code: "unknown_host",
      message: `No host is named ${JSON.stringify(word)}.`,
      next: `Choose from ${hostIds()}.`,
    });
  });
}
