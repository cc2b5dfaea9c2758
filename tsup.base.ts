import { rmSync } from "node:fs";
import type { Options } from "tsup";
import { writeNotices } from "./scripts/notices.js";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

interface PackageBuild {
  /** Entry files that programs import. Dependencies stay external, and types ship. */
  library?: string[];
  /** The command's entry. It is bundled whole, and what it imports lazily stays in lazy chunks. */
  bin?: string;
  /** Dependencies that cannot be bundled, such as native ones. */
  unbundled?: string[];
  /** Names in the command's source, and the code that replaces each. */
  define?: Record<string, string>;
  /** Data beside the command's chunks: what writes it, and the folder of the package it is from. */
  data?: { write(): Promise<void>; packageFolder: string };
}

// Bundled CommonJS dependencies still call `require` for Node's own modules.
const provideRequire =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

// The SDK checks only a form's answer against JSON Schema. Its default for that, Ajv, would be a
// quarter of what a launch loads, so commands get the small validator that it also ships.
const smallValidator: Plugin = {
  name: "small-validator",
  setup: (build) =>
    build.onLoad({ filter: /modelcontextprotocol.server.dist.shimsNode\.mjs$/ }, () => ({
      contents: `export { default as process } from "node:process";
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";`,
    })),
};

// This library's main file is UMD, whose `require` calls a bundler cannot follow.
const jsoncAsModule: Plugin = {
  name: "jsonc-as-module",
  setup: (build) =>
    build.onResolve({ filter: /^jsonc-parser$/ }, ({ kind, resolveDir }) =>
      build.resolve("jsonc-parser/lib/esm/main.js", { kind, resolveDir }),
    ),
};

export function packageBuild({
  library,
  bin,
  unbundled = [],
  define,
  data,
}: PackageBuild): Options[] {
  // tsup's own `clean` would race between the two builds.
  rmSync("dist", { recursive: true, force: true });
  const shared: Options = { format: "esm", target: "node20", removeNodeProtocol: false };
  const builds: Options[] = [];
  if (library) {
    builds.push({
      ...shared,
      entry: library,
      // `pnpm typecheck` checks the source, and checking it here too doubles the build.
      dts: { compilerOptions: { noCheck: true } },
      // As deep as the command's chunks, so that one relative path leads both to the data.
      esbuildOptions: (options) => {
        if (data) options.chunkNames = "lib/[name]-[hash]";
      },
    });
  }
  if (bin) {
    builds.push({
      ...shared,
      entry: { bin },
      noExternal: [new RegExp(`^(?!(?:${["node:.*", ...unbundled].join("|")})$)`)],
      external: unbundled,
      define,
      minify: true,
      banner: { js: provideRequire },
      esbuildPlugins: [
        smallValidator,
        jsoncAsModule,
        writeNotices(data ? [data.packageFolder] : []),
      ],
      onSuccess: data?.write,
      esbuildOptions: (options) => {
        options.chunkNames = "bin/[name]-[hash]";
      },
    });
  }
  return builds;
}
