import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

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

export const fishPath = findProgram(["fish"]);
export const opensslPath = findProgram(["openssl"]);
export const ntfyPath = process.env.NTFY_PATH || findProgram(["ntfy"]);

const aiosmtpdPath = findProgram(["aiosmtpd"]);
/** A Python that has aiosmtpd. Debian, conda and a virtual environment all keep the two together. */
export const smtpPythonPath =
  aiosmtpdPath && [join(dirname(aiosmtpdPath), "python3")].find((path) => existsSync(path));

// Debian keeps the server's programs off PATH, in one folder for each version.
const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const initdbPath = findProgram(
  ["initdb"],
  (existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [])
    .sort((one, other) => Number(other) - Number(one))
    .map((version) => join(DEBIAN_POSTGRES, version, "bin")),
);

/** The folder of PostgreSQL's `initdb` and `pg_ctl`. */
export const postgresFolder =
  process.env.POSTGRES_BIN || (initdbPath && dirname(realpathSync(initdbPath)));

/** Programs that some tests need. Without one those tests skip, and CI fails. */
export const optionalPrograms = [
  { name: "Chromium", path: chromiumPath, remedy: "install it, or set CHROMIUM_PATH" },
  {
    name: "PostgreSQL",
    path: postgresFolder,
    remedy: "install its server, or set POSTGRES_BIN to the folder of initdb",
  },
  { name: "ntfy", path: ntfyPath, remedy: "install it, or set NTFY_PATH" },
  { name: "aiosmtpd", path: smtpPythonPath, remedy: "install python3-aiosmtpd" },
  { name: "fish", path: fishPath, remedy: "install it" },
  { name: "openssl", path: opensslPath, remedy: "install it" },
  {
    name: "Node 22 (for the official MCP conformance suite)",
    path: node22Path,
    remedy: "run the tests on it, or set NODE22_PATH to its binary",
  },
];
