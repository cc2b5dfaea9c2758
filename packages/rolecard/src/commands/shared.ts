import { resolve } from "node:path";
import type { UsageError } from "@mcp-cards/core";
import { type Command, Option, settingOption } from "@mcp-cards/core/cli";
import { refusal, say, usageRefusal, type Wording } from "../language.js";
import { MODES } from "../markdown/markers.js";
import { selectCard } from "../roles/current.js";
import { type Card, Library } from "../roles/library.js";
import { type RolecardOptions, settings } from "../settings.js";

export function withFolderFlags(command: Command): Command {
  return command
    .addOption(settingOption(settings.rolesDir))
    .addOption(settingOption(settings.stateDir));
}

/** The folder flags count on either side of the command's name. */
export const folderFlagsOf = (command: Command): RolecardOptions => command.optsWithGlobals();
export const libraryOf = (command: Command): Library => new Library(folderFlagsOf(command));

export const modeOption = (): Option =>
  new Option("--mode <mode>", "whose marked sections to keep").choices(MODES).default("v2");

export function wrongUsage(english: Wording, chinese: Wording): UsageError {
  return usageRefusal("invalid_option", english, chinese);
}

export async function namedOrCurrent(library: Library, name: string | undefined): Promise<Card> {
  if (name !== undefined) return library.require(name);
  const { card, notice } = await selectCard(library, {});
  if (card) return card;
  throw refusal(
    "no_persona",
    [notice ?? "No role is current.", "You can also name a role in the command."],
    [notice ?? "当前没有角色。", "也可以在命令中指定角色。"],
  );
}

export const wrote = (path: string): string =>
  say(`Wrote ${resolve(path)}`, `已写入 ${resolve(path)}`);
