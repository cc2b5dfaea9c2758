import { gemini } from "../model/gemini.js";
import { MADE_UP_KEY, type RealHost } from "./host.js";

const settings = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};
const TRUSTED = ".gemini/trustedFolders.json";

export const geminiCli: RealHost = {
  title: "Gemini CLI",
  id: "gemini-cli",
  program: { package: "@google/gemini-cli", version: "0.72.0", command: "gemini" },
  api: gemini,
  homeFiles: { ".gemini/settings.json": JSON.stringify(settings, null, 2) },
  env: (url) => ({
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: MADE_UP_KEY,
    GEMINI_TELEMETRY_ENABLED: "false",
    // Otherwise it starts itself a second time, for a larger heap.
    GEMINI_CLI_NO_RELAUNCH: "true",
  }),
  args: (prompt) => ["-m", "gemini-2.5-pro", "-p", prompt, "--yolo"],
  trust: (folder, read) => ({
    [TRUSTED]: JSON.stringify({ ...JSON.parse(read(TRUSTED) || "{}"), [folder]: "TRUST_FOLDER" }),
  }),
};
