// When the facts that have no date of their own were committed.

import { LRUCache } from "lru-cache";
import { getOrInsert } from "../../collections.js";
import { checkoutOf } from "../../project/checkout.js";
import { type ProjectFile, relativeName } from "../../project/files.js";
import { gitOutput } from "../../project/git.js";
import { orUndefined } from "../../project/problems.js";
import { COMMIT_LENGTH, type Origin } from "../origin.js";
import type { Fact } from "../store.js";
import { isSplit, readFafm } from "./file.js";

// Given a commit and these, git reads nothing of the work tree and runs no program for the file.
const BLAME = ["blame", "--porcelain", "--no-textconv", "--no-ignore-revs-file"];
const BLAMED_LINE = /^([0-9a-f]{40,64}) .*\n((?:[^\t\n][^\n]*\n)*)\t([^\n]*\n)/gm;
const TEXT_KEY = /^[ -]*text:/;

type Origins = ReadonlyMap<string, Origin | undefined>;

const blamed = new LRUCache<string, Origins>({ max: 128 });

/** Finds a fact's origin by its text. git is asked once for each commit that is checked out. */
export function originsOf(root: string, file: ProjectFile): (fact: Fact) => Origin | undefined {
  const { commit } = checkoutOf(root);
  if (!commit) return () => undefined;
  // The committed file may not parse, even though today's does.
  const read = (): Origins | undefined => orUndefined(() => blame(root, file, commit));
  const origins = getOrInsert(blamed, `${commit} ${file.path}`, () => read() ?? new Map());
  return ({ text }) => origins?.get(text);
}

function blame(root: string, { path, name }: ProjectFile, commit: string): Origins {
  const listing = gitOutput(root, ...BLAME, commit, "--", relativeName(root, path)) ?? "";
  const isShallow = (): boolean =>
    gitOutput(root, "rev-parse", "--is-shallow-repository")?.trim() === "true";
  const commits = new Map<string, Origin | undefined>();
  const lines = Array.from(listing.matchAll(BLAMED_LINE), ([, id = "", about = "", text = ""]) => {
    // In a shallow clone, blame gives all older lines to the first commit, so they get no origin.
    if (!commits.has(id))
      commits.set(id, /^boundary$/m.test(about) && isShallow() ? undefined : originOf(id, about));
    return { text: text.replace(/^\ufeff/, ""), origin: commits.get(id) };
  });
  const file = readFafm(Buffer.from(lines.map(({ text }) => text).join("")), name);
  const origins = new Map<string, Origin | undefined>();
  if (!isSplit(file)) return origins;
  let [offset, index] = [0, -1];
  for (const { text, origin } of lines) {
    const opensFact = offset >= (file.bounds[index + 1] ?? Infinity);
    if (opensFact) index++;
    const fact = file.facts[index];
    if (fact && (opensFact || TEXT_KEY.test(text))) origins.set(fact.text, origin);
    offset += Buffer.byteLength(text);
  }
  return origins;
}

const originOf = (id: string, about: string): Origin => ({
  date: new Date(1000 * Number(/^author-time (\d{1,11})$/m.exec(about)?.[1] ?? 0)).toISOString(),
  commit: id.slice(0, COMMIT_LENGTH),
  author: /^author (.*)/m.exec(about)?.[1],
});
