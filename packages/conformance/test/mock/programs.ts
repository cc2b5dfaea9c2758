import { fileURLToPath } from "node:url";

export const programPath = (name: string) =>
  fileURLToPath(new URL(`../programs/${name}.mjs`, import.meta.url));

export const nodeCommand = (script: string, ...args: string[]) => ({
  command: process.execPath,
  args: [script, ...args],
});

export const scripted = (fault = "none") => nodeCommand(programPath("scripted"), fault);
