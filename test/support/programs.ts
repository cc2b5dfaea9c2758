import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of `names` on PATH or in `alsoIn`. */
export function findProgram(names: string[], alsoIn: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...alsoIn];
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name + suffix)))
    .find((path) => existsSync(path));
}

export const chromiumPath =
  process.env.CHROMIUM_PATH ||
  findProgram(
    ["chromium", "chromium-browser", "google-chrome", "Google Chrome", "chrome"],
    [
      "/Applications/Google Chrome.app/Contents/MacOS",
      "C:\\Program Files\\Google\\Chrome\\Application",
    ],
  );

/** Node 22 or later, which the official MCP conformance suite needs. */
export const node22Path =
  process.env.NODE22_PATH ||
  (Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : undefined);

/** Programs that some tests need. Without one those tests skip, and CI fails. */
export const optionalPrograms = [
  { name: "Chromium", path: chromiumPath, remedy: "install it, or set CHROMIUM_PATH" },
  {
    name: "Node 22 (for the official MCP conformance suite)",
    path: node22Path,
    remedy: "run the tests on it, or set NODE22_PATH to its binary",
  },
];
