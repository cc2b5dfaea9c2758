import { aliasBomb, filled, MIB, mebibytes, nested } from "./inputs.js";
import { type Attempt, command, large, past, type Trial, under } from "./trial.js";

const config =
  (host: string, file: string) =>
  (text: () => string): Attempt =>
    command(`mcp-cards install context-card --host ${host}`, () => ({ [`home/${file}`]: text() }));
const json = config("cursor", ".cursor/mcp.json");
const toml = config("codex", ".codex/config.toml");
const yaml = config("goose", ".config/goose/config.yaml");

export const launcher: Trial[] = [
  past(
    "a host's JSON over 32 MiB",
    mebibytes(32),
    json(() => `{${filled(" ", 32 * MIB)}}`),
  ),
  past(
    "a host's TOML over 4 MiB",
    mebibytes(4),
    toml(() => filled("#\n", 4 * MIB + 2)),
  ),
  past(
    "a host's YAML over 4 MiB",
    mebibytes(4),
    yaml(() => filled("#\n", 4 * MIB + 2)),
  ),
  large(
    "a host's JSON, 30 MiB of history",
    json(() => `{"history":[${filled(`{"text":"${filled("a", 100)}"},`, 30 * MIB)}{}]}`),
  ),
  under(
    "a host's JSON 400,000 deep",
    json(() => `{"a":${nested(400_000)}}`),
  ),
  under(
    "a host's TOML 400,000 deep",
    toml(() => `a = ${nested(400_000)}`),
  ),
  under(
    "a host's TOML, 3 MiB of blank lines",
    toml(() => filled("\n", 3 * MIB)),
  ),
  under(
    "a host's YAML, 1 MiB of `[`",
    yaml(() => filled("[", MIB)),
  ),
  under("a host's YAML with a billion aliases", yaml(aliasBomb)),
];
