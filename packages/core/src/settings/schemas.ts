// Plain functions and not zod, since the launcher reads settings without loading a server.
import { resolvePathSetting } from "../files/paths.js";
import type { SettingSchema } from "./setting.js";

export const pathSchema: SettingSchema<string> = {
  expected: "a path",
  parse: (text, name) => resolvePathSetting(name, text),
};

export const listSchema: SettingSchema<string[]> = {
  expected: "a list",
  parse: (text) => text.match(/[^\s,]+/g) ?? [],
};
