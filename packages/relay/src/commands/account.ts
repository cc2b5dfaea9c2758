import type { Command } from "@mcp-cards/core/cli";
import {
  type Access,
  type AccountListing,
  addAccount,
  listAccounts,
  resetAccount,
  setDisabled,
} from "../accounts/accounts.js";
import { openRelay, type Relay } from "../relay.js";
import { settingsFrom } from "../settings.js";

/** The commands open the database themselves, so they work whether or not the relay runs. */
export function addAccountCommands(program: Command): void {
  const account = program.command("account").description("add, list, disable and reset accounts");
  const define = <Result>(
    usage: string,
    description: string,
    act: (relay: Relay, name: string) => Promise<Result>,
    describe: (result: Result) => string,
  ): void => {
    const command = account.command(usage).description(description).option("--json", "print JSON");
    command.action(async () => {
      const relay = await openRelay(settingsFrom(process.env));
      const result = await act(relay, command.args[0] ?? "").finally(() => relay.store.close());
      console.log(command.opts().json ? JSON.stringify(result) : describe(result));
    });
  };

  define("add <name>", "create an account, and print its secrets once", addAccount, accessText);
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

function listText(accounts: AccountListing[]): string {
  const lines = accounts.map(
    ({ name, createdAt, disabled, openCards }) =>
      `${name}\tsince ${createdAt.slice(0, 10)}\t${openCards} open${disabled ? "\tdisabled" : ""}`,
  );
  return lines.join("\n") || "No accounts yet. Run: relay account add NAME";
}
