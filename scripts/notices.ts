// The licences of the code that a command's bundle holds, found in the bundler's metafile.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const APACHE_LICENCE = "../../node_modules/typescript/LICENSE.txt";
const LEGAL_FILE = /^(?:licen[cs]e|copying|notice)/i;

/** `dataFolders` are packages whose data ships beside the code. */
export const writeNotices = (dataFolders: string[]): Plugin => ({
  name: "notices",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const folders = Object.values(metafile?.outputs ?? {})
        .flatMap(({ inputs }) => Object.entries(inputs))
        .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
        .flatMap(([path]) => PACKAGE_FOLDER.exec(path) ?? []);
      const notices = new Set([...new Set([...folders, ...dataFolders])].map(noticeOf).sort());
      const heading = "The command in this folder (bin.js and bin/) bundles these packages.";
      mkdirSync("dist", { recursive: true });
      writeFileSync(
        "dist/THIRD-PARTY-NOTICES.txt",
        `${[heading, ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`,
      );
    });
  },
});

function noticeOf(folder: string): string {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const { name, version, license, author } = manifest;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && LEGAL_FILE.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
    const by = author ? `, by ${author.name ?? author}` : "";
    texts.push(licenceInReadme(folder) ?? `Licensed under ${license}${by}. It ships no such file.`);
    // This licence must come with a copy of itself. TypeScript's file is the plain text.
    if (license === "Apache-2.0") texts.push(readFileSync(APACHE_LICENCE, "utf8").trim());
  }
  // MPL-2.0, section 3.2: whoever gets the bundle must be told where the source is.
  if (license === "MPL-2.0")
    texts.push(`Its source, bundled here unchanged, is the npm package ${name}@${version}.`);
  return [`${name}@${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

function licenceInReadme(folder: string): string | undefined {
  const readme = join(folder, "README.md");
  const text = existsSync(readme) ? readFileSync(readme, "utf8") : "";
  return /^#+ licen[cs]e\s+(.*copyright.*)/ims.exec(text)?.[1]?.trim();
}
