import { openai } from "../model/openai.js";
import { MADE_UP_KEY, type RealHost } from "./host.js";

export const codex: RealHost = {
  title: "Codex",
  id: "codex",
  program: { package: "@openai/codex", version: "0.177.3", command: "codex" },
  api: openai,
  env: () => ({ STAND_IN_KEY: MADE_UP_KEY }),
  args: (prompt, url) => [
    "exec",
    // With this model's name, Codex defers tools and cuts the servers' instructions.
    ...["-m", "gpt-5.5", "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox"],
    ...[
      'model_provider="x"',
      `model_providers.x={name="x",base_url="${url}/v1",env_key="STAND_IN_KEY",wire_api="responses"}`,
      "analytics.enabled=false",
      "check_for_update_on_startup=false",
    ].flatMap((setting) => ["-c", setting]),
    prompt,
  ],
  trust: (folder, read) => ({
    ".codex/config.toml": `${read(".codex/config.toml")}\n[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`,
  }),
};
