import { anthropic } from "../model/anthropic.js";
import { MADE_UP_KEY, type RealHost } from "./host.js";

export const openCode: RealHost = {
  title: "OpenCode",
  id: "opencode",
  program: { package: "opencode-ai", version: "1.19.5", command: "opencode" },
  api: anthropic,
  env: (url) => ({
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      share: "disabled",
      enabled_providers: ["anthropic"],
      provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: MADE_UP_KEY } } },
    }),
  }),
  args: (prompt) => ["run", "-m", "anthropic/claude-sonnet-4-5", "--auto", prompt],
};

export const openCode2: RealHost = {
  ...openCode,
  title: "OpenCode 2",
  program: { package: "@opencode/cli", version: "2.2.5", command: "opencode" },
  // Without --standalone it leaves a service running.
  args: (prompt, url) => [...openCode.args(prompt, url), "--standalone"],
};
