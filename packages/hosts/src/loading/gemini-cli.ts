import { dirname, join } from "node:path";
import type { JsonObject } from "@mcp-cards/core";
import { isInside, realPathOf } from "@mcp-cards/core/internal";
import { readSettings } from "../config-file.js";
import type { Host } from "../host.js";
import { geminiFolder } from "../locations.js";
import { json } from "../syntax/json.js";
import { listsName, valueAt } from "../values.js";

const SECRET_NAME = /TOKEN|SECRET|PASSW(?:OR)?D|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT/i;
const URL_WITH_PASSWORD = /^(?:https?|ftp|smtp):\/\/[^:\s]+:[^@\s]+@/i;

export const geminiPassesOn: Host["passesOn"] = (name, value) =>
  !SECRET_NAME.test(name) && !URL_WITH_PASSWORD.test(value);

function isTrusted(start: string, settings: JsonObject): boolean {
  const { GEMINI_RESTRICTED_MODE, GEMINI_CLI_TRUST_WORKSPACE: forced } = process.env;
  if (GEMINI_RESTRICTED_MODE === "true" || forced === "false") return false;
  if (forced === "true" || valueAt(settings, "security", "folderTrust", "enabled") === false) {
    return true;
  }
  const file =
    process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(geminiFolder(), "trustedFolders.json");
  const [, level] =
    Object.entries(readSettings(file, json))
      .filter(([path, rule]) =>
        isInside(realPathOf(rule === "TRUST_PARENT" ? dirname(path) : path), realPathOf(start)),
      )
      .sort(([one], [other]) => other.length - one.length)[0] ?? [];
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}

export const geminiObstacle: Host["obstacle"] = (start, { folder = start }, name) => {
  if (folder !== start) {
    return {
      kind: "refused",
      message: "Gemini CLI reads a project's settings only in the folder where it starts.",
      fix: `Start it in ${folder}, or install with --scope user.`,
    };
  }
  const own = readSettings(join(geminiFolder(), "settings.json"), json);
  if (!isTrusted(start, own)) {
    return {
      kind: "refused",
      message: `Gemini CLI does not trust ${start}, so it loads no server there.`,
      fix: "Start `gemini` in your project, and trust the folder.",
    };
  }
  const projects = readSettings(join(start, ".gemini", "settings.json"), json);
  const isBarred = [own, projects].some((one) => {
    const [allowed, excluded] = ["allowed", "excluded"].map((key) => valueAt(one, "mcp", key));
    return listsName(excluded, name) || (allowed && !listsName(allowed, name));
  });
  if (isBarred) {
    const fix = "Change mcp.allowed or mcp.excluded in Gemini CLI's settings.";
    return { kind: "off", message: "Gemini CLI's settings leave it out.", fix };
  }
  const switches = readSettings(join(geminiFolder(), "mcp-server-enablement.json"), json);
  if (valueAt(switches, name.toLowerCase(), "enabled") !== false) return undefined;
  return { kind: "off", message: "It is switched off.", fix: `Run: gemini mcp enable ${name}` };
};
