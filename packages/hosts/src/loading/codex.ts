import { join } from "node:path";
import { readSettings } from "../config-file.js";
import type { Host } from "../host.js";
import { codexFolder } from "../locations.js";
import { mainWorktree, repositoryRoot } from "../repository.js";
import { toml } from "../syntax/toml.js";
import { valueAt } from "../values.js";

const PASSED_ON = new Set([
  ...["HOME", "LOGNAME", "PATH", "SHELL", "USER", "LANG", "LC_ALL", "TERM", "TMPDIR", "TZ"],
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "__CF_USER_TEXT_ENCODING"],
  ...["PATHEXT", "USERNAME", "USERDOMAIN", "USERPROFILE", "TEMP", "TMP"],
]);

export const codexPassesOn: Host["passesOn"] = (name) => PASSED_ON.has(name.toUpperCase());

export const codexObstacle: Host["obstacle"] = (start, { folder }) => {
  if (!folder) return undefined;
  const path = join(codexFolder(), "config.toml");
  const settings = readSettings(path, toml);
  // Trust in a folder above the repository counts for nothing.
  const level = [folder, repositoryRoot(start) ?? folder, mainWorktree(start)]
    .map((one) => valueAt(settings, "projects", one, "trust_level"))
    .find(Boolean);
  if (level === "trusted") return undefined;
  const table = `[projects.${JSON.stringify(mainWorktree(start))}]`;
  return {
    kind: "refused",
    message: "Codex does not trust this project, so it loads none of the project's servers.",
    fix: `Start \`codex\` here and trust the folder, or put trust_level = "trusted" under ${table} in ${path}.`,
  };
};
