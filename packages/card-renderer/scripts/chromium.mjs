import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

/** The browser at CHROMIUM_PATH, else the system's Chromium, else Chrome. */
export function launchChromium() {
  const executablePath = process.env.CHROMIUM_PATH || ["/usr/bin/chromium"].find(existsSync);
  return chromium.launch(executablePath ? { executablePath } : { channel: "chrome" });
}
