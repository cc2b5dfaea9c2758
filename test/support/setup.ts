import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";
import { inheritedSettings } from "./settings.js";

// One seed, so that a property test fails the same way everywhere. FC_SEED explores others.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 20261225) });

// No test may touch the data of the person who runs it.
for (const name of inheritedSettings()) delete process.env[name];
const home = mkdtempSync(join(tmpdir(), "mcp-cards-home-"));
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  XDG_DATA_HOME: join(home, "data"),
  XDG_CONFIG_HOME: join(home, "config"),
  XDG_CACHE_HOME: join(home, "cache"),
  APPDATA: join(home, "roaming"),
  LOCALAPPDATA: join(home, "local"),
});
afterAll(() => rmSync(home, { recursive: true, force: true }));
