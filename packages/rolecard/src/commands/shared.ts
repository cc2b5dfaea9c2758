import { resolve } from "node:path";
import { type Command, Option, settingOption } from "@mcp-cards/core/cli";
import { refusal, t } from "../language.js";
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

export async function namedOrCurrent(library: Library, name: string | undefined): Promise<Card> {
  if (name !== undefined) return library.require(name);
  const { card, notice } = await selectCard(library, {});
  if (card) return card;
  throw refusal("no_persona.command", notice ?? t("role.none"));
}

export const wrote = (path: string): string => t("file.wrote", resolve(path));
