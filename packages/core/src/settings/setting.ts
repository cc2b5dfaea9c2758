import { UsageError } from "../errors.js";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface SettingSchema<Value> {
  /** Ends the sentence "NAME is not …". */
  expected: string;
  /** What to do about a refused value, as a sentence. */
  fix?: string;
  /** Undefined refuses the text, as does a `UsageError` of its own. `name` is where it was given. */
  parse(text: string, name: string): Value | undefined;
}

interface SettingFields<Value> {
  variable: string;
  /** Other variables that mean the same. The first that is set counts. */
  aliases?: readonly string[];
  /** Such as `--port <port>`. It wins over the variable. */
  flag?: string;
  description: string;
  /** Without one, the value is the text. */
  schema?: SettingSchema<Value>;
  /** As a person would write it. */
  default?: string;
  /** Says what happens without a value, where `default` cannot. */
  defaultDescription?: string;
  /** Installers mask it, and keep it out of hosts' config files. */
  secret?: boolean;
  /** Installers make it absolute, or relative to the repository in an entry that is committed. */
  folder?: boolean;
  /** What its value can make a server do besides reading, and so a cloned project may not choose. */
  effect?: "write" | "listen" | "send";
  /** Registries and bundles ask the person for it. */
  prompted?: boolean;
}

export interface Setting<Value = unknown> extends SettingFields<Value> {
  /** Each of its variables that is not blank, with its trimmed text. */
  given(env?: Environment): [variable: string, text: string][];
  /** The flag's value, else the variable's, else the default. A refusal does not repeat the text. */
  read(env?: Environment, flagText?: string): Value;
}

export function defineSetting<Value = string>(
  fields: SettingFields<Value> & { default: string },
): Setting<Value>;
export function defineSetting<Value = string>(
  fields: SettingFields<Value>,
): Setting<Value | undefined>;
export function defineSetting(fields: SettingFields<unknown>): Setting {
  const { variable, aliases = [], flag, schema } = fields;
  const given: Setting["given"] = (env = process.env) =>
    [variable, ...aliases]
      .map((name): [string, string] => [name, env[name]?.trim() ?? ""])
      .filter(([, text]) => text);
  const read: Setting["read"] = (env, flagText) => {
    const [name, text] = flagText?.trim()
      ? [flag?.split(" ")[0] ?? variable, flagText.trim()]
      : (given(env)[0] ?? [variable, fields.default]);
    if (text === undefined || !schema) return text;
    const value = schema.parse(text, name);
    if (value !== undefined) return value;
    throw new UsageError({
      code: "invalid_setting",
      message: `${name} is not ${schema.expected}.`,
      next: schema.fix ?? "Correct or unset it.",
    });
  };
  return { ...fields, given, read };
}
