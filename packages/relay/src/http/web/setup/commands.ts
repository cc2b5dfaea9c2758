import { shellQuoted } from "@mcp-cards/core/internal";
import { Name, tokenKind } from "@mcp-cards/mailbox-protocol";
import { parse } from "../../../errors.js";

export const SHELLS = { bash: "bash, zsh", fish: "fish", powershell: "PowerShell", cmd: "cmd" };
export type Shell = keyof typeof SHELLS;

export interface Setup {
  origin: string;
  token: string;
  program: string[];
  contact?: { name: string; address: string } | undefined;
}

const QUOTE: Record<Shell, (word: string) => string> = {
  bash: shellQuoted,
  fish: (word) => `'${word.replace(/['\\]/g, "\\$&")}'`,
  // PowerShell also ends a string at a typographic quote.
  powershell: (word) => `'${word.replace(/['‘’‚‛]/g, "$&$&").replaceAll('"', '\\"')}'`,
  cmd: (word) => `"${word.replaceAll('"', '\\"')}"`,
};

function isPlain(shell: Shell, word: string): boolean {
  // PowerShell keeps a bare -- from a script, splits -a.b, and reads @a as a variable.
  if (shell === "powershell") return /^(?:-{0,2}[a-z][a-z-]*|[A-Z][\w=/:.-]*)$/.test(word);
  return /^[\w/@-][\w=/:.@-]*$/.test(word);
}

export function commandLine(shell: Shell, words: string[]): string {
  const line = words.map((word) => (isPlain(shell, word) ? word : QUOTE[shell](word))).join(" ");
  if (shell !== "powershell") return line;
  // Versions differ in how they pass a double quote to a program. All of them have the old way.
  if (line.includes('"')) return `& { $PSNativeCommandArgumentPassing = 'Legacy'; ${line} }`;
  return line.startsWith("'") ? `& ${line}` : line;
}

const escapeAll = (text: string): string =>
  text.replace(/[^A-Za-z0-9]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

function environment({ origin, token, contact }: Setup, shell?: Shell): Record<string, string> {
  if (tokenKind(token) !== "agent" || (contact && tokenKind(contact.address) !== "address"))
    throw new Error("A set-up command was given something that is not a token.");
  const env: Record<string, string> = { AGENT_CARD_URL: origin, AGENT_CARD_TOKEN: token };
  if (origin.startsWith("http:")) env.AGENT_CARD_ALLOW_HTTP = "1";
  if (contact) {
    const name = parse(Name, contact.name, "name");
    // On Windows a batch file may parse the arguments again, so JSON's escapes hide every symbol.
    const key =
      shell === "cmd" || shell === "powershell" ? `"${escapeAll(name)}"` : JSON.stringify(name);
    env.AGENT_CARD_DESTINOS = `{${key}:"${contact.address}"}`;
  }
  return env;
}

export const ADD_TO_CLAUDE = ["claude", "mcp", "add", "agent-card", "-s", "user"];

export function setupCommand(shell: Shell, setup: Setup): string {
  const settings = Object.entries(environment(setup, shell)).flatMap((pair) => [
    "--env",
    pair.join("="),
  ]);
  return commandLine(shell, [...ADD_TO_CLAUDE, ...settings, "--", ...setup.program]);
}

export function hostEntry([command, ...args]: string[], setup?: Setup): string {
  const entry = { command, args, env: setup && environment(setup) };
  return JSON.stringify({ mcpServers: { "agent-card": entry } }, null, 2);
}
