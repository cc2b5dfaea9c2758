import { type Command, Option } from "commander";
import type { Setting } from "../settings/setting.js";

const HELP_WIDTH = 74;

const defaultOf = (setting: Setting): string | undefined =>
  setting.defaultDescription ?? setting.default;

/** The flag of a setting that has one. Give its text to the setting's `read`. */
export function settingOption(setting: Setting): Option {
  const fallbacks = [setting.variable, defaultOf(setting)].filter(Boolean).join(", or ");
  return new Option(setting.flag ?? "", `${setting.description} Default: ${fallbacks}.`);
}

/** Adds the settings' variables to the help. */
export function listSettings(
  program: Command,
  settings: Readonly<Record<string, Setting>>,
): Command {
  const entries = Object.values(settings).map((setting) => {
    const { variable, aliases = [], description } = setting;
    const meaning = defaultOf(setting)
      ? `${description} Default: ${defaultOf(setting)}.`
      : description;
    const wrapped = program.createHelp().boxWrap(meaning, HELP_WIDTH).replace(/^/gm, "      ");
    return `  ${[variable, ...aliases].join(", ")}\n${wrapped}`;
  });
  return program.addHelpText("after", `\nVariables:\n${entries.join("\n")}`);
}
