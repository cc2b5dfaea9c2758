import { counted, revealInvisible } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { resolvePathSetting } from "@mcp-cards/core/internal";
import { readExport } from "../accounts/export-format.js";
import { type Imported, importAccount } from "../accounts/import.js";
import { addAccount } from "../accounts/joining.js";
import {
  type Access,
  type AccountListing,
  listAccounts,
  resetAccount,
  setDisabled,
} from "../identity/accounts.js";
import { openRelay, type Relay } from "../relay.js";
import { settingsFrom } from "../settings.js";

/** The commands open the database themselves, so they work whether or not the relay runs. */
export function addAccountCommands(program: Command): void {
  const account = program
    .command("account")
    .description("add, import, list, disable and reset accounts");
  const define = <Result>(
    usage: string,
    description: string,
    act: (relay: Relay, name: string, options: { name?: string }) => Promise<Result>,
    describe: (result: Result) => string,
  ): Command => {
    const command = account.command(usage).description(description).option("--json", "print JSON");
    return command.action(async () => {
      const relay = await openRelay(settingsFrom(process.env));
      const result = await act(relay, command.args[0] ?? "", command.opts()).finally(() =>
        relay.store.close(),
      );
      console.log(command.opts().json ? JSON.stringify(result) : describe(result));
    });
  };

  define("add <name>", "create an account, and print its secrets once", addAccount, accessText);
  define(
    "import <file>",
    "create an account from a person's export, and print its secrets once",
    async (relay, file, { name }) =>
      importAccount(relay, readExport(resolvePathSetting("FILE", file)), name),
    importText,
  ).option("--name <name>", "what to call it, if the name in the file is taken");
  define("list", "list the accounts", listAccounts, listText);
  for (const [verb, disabled, description] of [
    ["disable", true, "refuse an account's tokens and addresses, and keep its data"],
    ["enable", false, "undo disable"],
  ] as const) {
    define(
      `${verb} <name>`,
      description,
      async (relay, name) => ({ name: await setDisabled(relay, name, disabled), disabled }),
      ({ name }) => `${name} is ${verb}d.`,
    );
  }
  define(
    "reset <name>",
    "end an account's password, sign-ins, agent tokens and links, and print a new token and link",
    resetAccount,
    accessText,
  );
}

function accessText({
  name,
  agentToken,
  address,
  signInUrl,
}: Access & { address?: string }): string {
  const lines = [
    `Account: ${name}. What follows is shown only now.`,
    `Agent token, for AGENT_CARD_TOKEN; never share it:\n  ${agentToken}`,
    address && `Address, to hand to someone who will leave cards:\n  ${address}`,
    `One-time sign-in link:\n  ${signInUrl}`,
  ];
  return lines.filter(Boolean).join("\n");
}

function importText({ cards, unreachable, notBlocked, ...access }: Imported): string {
  const quoted = (names: string[]): string =>
    revealInvisible(names.map((name) => JSON.stringify(name)).join(", "));
  const lines = [
    `Imported ${counted(cards, "card")}. The old agent tokens do not work, and the old addresses are paused.`,
    unreachable.length > 0 &&
      `These contacts lead to no working address here yet: ${quoted(unreachable)}.`,
    notBlocked.length > 0 &&
      `These were blocked, but have no account here to block: ${quoted(notBlocked)}.`,
    accessText(access),
  ];
  return lines.filter(Boolean).join("\n");
}

function listText(accounts: AccountListing[]): string {
  const lines = accounts.map(
    ({ name, createdAt, disabled, openCards }) =>
      `${name}\tsince ${createdAt.slice(0, 10)}\t${openCards} open${disabled ? "\tdisabled" : ""}`,
  );
  return lines.join("\n") || "No accounts yet. Run: relay account add NAME";
}
