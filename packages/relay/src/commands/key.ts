import type { Command } from "@mcp-cards/core/cli";
import { rotateKey } from "../peers/own-key.js";
import { openRelay } from "../relay.js";
import { settingsFrom } from "../settings.js";

export function addKeyCommands(program: Command): void {
  program
    .command("key")
    .description("manage the key with which this relay signs its requests to others")
    .command("rotate")
    .description("replace the key, while the relay runs; other relays follow by themselves")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const relay = await openRelay(settingsFrom(process.env));
      const keyId = await rotateKey(relay).finally(() => relay.store.close());
      console.log(
        json
          ? JSON.stringify({ keyId })
          : `The relay now signs with the key ${keyId}. Other relays stop trusting the old one within ten minutes.`,
      );
    });
}
