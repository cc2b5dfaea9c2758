// Reads each server's built command, and the server.json that is generated from its manifest.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";

/** Contents by relative path, with forward slashes. */
export type Files = Record<string, Uint8Array>;

export interface Setting {
  name: string;
  description: string;
  default?: string;
  format?: string;
  isSecret?: boolean;
}

export interface Server {
  name: string;
  title: string;
  description: string;
  version: string;
  license: string;
  /** The range of Node versions that it runs on. */
  node: string;
  args: string[];
  settings: Setting[];
  /** The command, which is bundled whole and needs nothing installed. */
  files: Files;
}

interface RegistryEntry extends Pick<Server, "title" | "description" | "version"> {
  packages: [
    {
      transport: { type: string };
      packageArguments?: { value: string }[];
      environmentVariables?: Setting[];
    },
  ];
}

export const SCRIPT = "dist/bin.js";

export const jsonFile = (value: unknown): Uint8Array =>
  Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

const readJson = <T>(...path: string[]): T => JSON.parse(readFileSync(join(...path), "utf8"));

export function stdioServers(packages: string): Server[] {
  return readdirSync(packages)
    .map((name) => join(packages, name))
    .filter((folder) => existsSync(join(folder, "server.json")))
    .flatMap((folder) => readServer(folder) ?? []);
}

function readServer(folder: string): Server | undefined {
  const { title, description, version, packages } = readJson<RegistryEntry>(folder, "server.json");
  const [{ transport, packageArguments = [], environmentVariables: settings = [] }] = packages;
  if (transport.type !== "stdio") return undefined;
  const { name, license, engines } = readJson<{
    name: string;
    license: string;
    engines: { node: string };
  }>(folder, "package.json");
  const chunks = readdirSync(join(folder, "dist", "bin"), { recursive: true, encoding: "utf8" })
    .map((chunk) => `dist/bin/${chunk.replaceAll(sep, "/")}`)
    .filter((path) => statSync(join(folder, path)).isFile());
  const paths = ["LICENSE", "dist/THIRD-PARTY-NOTICES.txt", SCRIPT, ...chunks];
  return {
    name: basename(folder),
    title,
    description,
    version,
    license,
    node: engines.node,
    args: packageArguments.map(({ value }) => value),
    settings,
    files: {
      ...Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path))])),
      // Without its dependencies, which a host would try to install.
      "package.json": jsonFile({ name, version, license, type: "module" }),
    },
  };
}
