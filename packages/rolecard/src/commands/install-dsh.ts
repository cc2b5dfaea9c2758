import { existsSync, realpathSync } from "node:fs";
import { UserError } from "@mcp-cards/core";
import { type Command, repeatable } from "@mcp-cards/core/cli";
import { ensureLastingNode, lastingNode } from "@mcp-cards/core/internal";
import type { ConfigFile, StdioEntry } from "@mcp-cards/hosts";
import { refusal, t } from "../language.js";
import { foldersOf, settings } from "../settings.js";
import { folderFlagsOf, withFolderFlags } from "./shared.js";

interface DshFlags {
  profile?: string[];
  global?: boolean;
  print?: boolean;
  check?: boolean;
  remove?: boolean;
}

const PREFIX = "[install-dsh]";

export function addInstallDshCommand(program: Command): void {
  withFolderFlags(program.command("install-dsh"))
    .description("add rolecard to DeepSeek Harness, changing nothing outside its marked block")
    .argument("[profile...]", "one DSH profile (default: web)")
    .option("--profile <name>", "the same as the argument", repeatable)
    .option("--global", "use the file that covers every profile")
    .option("--print", "print the block, and write nothing")
    .option("--check", "exit with 1 unless this copy of rolecard is installed")
    .option("--remove", "delete the block")
    .action(async (words: string[], flags: DshFlags, command: Command) => {
      try {
        const file = await chooseFile([...words, ...(flags.profile ?? [])], flags.global);
        // --print writes nothing, so its block cannot name a script that has yet to be written.
        const node = flags.print && !existsSync(lastingNode()) ? process.execPath : lastingNode();
        const entry = entryFor(command, node);
        if (flags.print) console.log(file.format.print(entry).trimEnd());
        else if (flags.check) console.log(`${PREFIX} ${await check(file, entry)}`);
        else if (flags.remove) console.log(`${PREFIX} ${await remove(file, entry)}`);
        else {
          console.log(`${PREFIX} ${await install(file, entry)}`);
          for (const warnings of [secondEntryWarnings, folderWarnings])
            for (const warning of await warnings(file, entry))
              console.error(`${PREFIX} ${warning}`);
        }
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        console.error(`${PREFIX} ${error}`);
        process.exitCode = 1;
      }
    });
}

function entryFor(command: Command, node: string): StdioEntry {
  // Past any link that a package manager made, so that the path holds without it.
  const args = [realpathSync(process.argv[1] ?? "")];
  const flags = folderFlagsOf(command);
  const { roles, state } = foldersOf(flags);
  const env = {
    ...(flags.rolesDir && { [settings.rolesDir.variable]: roles }),
    ...(flags.stateDir && { [settings.stateDir.variable]: state }),
  };
  return { name: "rolecard", command: node, args, env };
}

async function chooseFile(profiles: string[], global: boolean | undefined): Promise<ConfigFile> {
  if (profiles.length > 1) throw refusal("invalid_profile");
  const { dshConfig } = await import("@mcp-cards/hosts");
  return dshConfig({ profile: profiles[0], global });
}

async function install(file: ConfigFile, entry: StdioEntry): Promise<string> {
  const { addEntry } = await import("@mcp-cards/hosts");
  await ensureLastingNode();
  const { before, after } = await addEntry(file, entry);
  return before === after ? t("dsh.unchanged", file.path) : t("dsh.installed", file.path);
}

/** DSH reads the global file together with one profile's. */
async function secondEntryWarnings(file: ConfigFile, { name }: StdioEntry): Promise<string[]> {
  const { dshConfig, findEntry, knownHosts } = await import("@mcp-cards/hosts");
  const global = dshConfig({ global: true });
  const readTogether =
    file.path === global.path
      ? knownHosts().flatMap((host) => (host.id === "dsh" ? host.userConfigs() : []))
      : [global];
  const hasEntry = (other: ConfigFile): boolean => {
    try {
      return other.path !== file.path && findEntry(other, name) !== undefined;
    } catch {
      // A damaged file that we were not asked to change is no reason to fail.
      return false;
    }
  };
  return readTogether.filter(hasEntry).map(({ path }) => t("dsh.second_entry", path));
}

/** DSH may be started without this shell's variables. */
async function folderWarnings(file: ConfigFile, { name }: StdioEntry): Promise<string[]> {
  const { findEntry } = await import("@mcp-cards/hosts");
  const written = findEntry(file, name)?.entry;
  const env = (written && "env" in written && written.env) || {};
  return [settings.rolesDir, settings.stateDir]
    .filter(({ given }) => given().length > 0 && given(env).length === 0)
    .map(({ variable, flag }) => t("dsh.variable_missing", variable, flag));
}

async function remove(file: ConfigFile, entry: StdioEntry): Promise<string> {
  const { removeEntry } = await import("@mcp-cards/hosts");
  const { before, after } = await removeEntry(file, entry.name);
  return before === after ? t("dsh.no_block", file.path) : t("dsh.removed", file.path);
}

async function check(file: ConfigFile, { name, args }: StdioEntry): Promise<string> {
  const { findEntry } = await import("@mcp-cards/hosts");
  const { entry } = findEntry(file, name) ?? {};
  const target = entry && ("url" in entry ? entry.url : (entry.args[0] ?? entry.command));
  if (target === args[0]) return t("dsh.installed", file.path);
  throw target
    ? refusal("not_installed.other", file.path, target, String(args[0]))
    : refusal("not_installed", file.path);
}
