// What is checked out, and by whom. Starting git costs more than storing a fact, so its answer is
// kept until one of the files that it came from changes.
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { askGit } from "./git.js";
import { recent } from "./recent.js";
import { lineOf } from "./values.js";

// The person's name may be in any of several files outside the repository.
const KEPT_MS = 30_000;

export interface Checkout {
  commit: string | undefined;
  branch: string | undefined;
  userName: string | undefined;
}

const checkouts = recent<{ checkout: Checkout; isCurrent(): boolean }>(8);

export const checkoutOf = (root: string): Checkout =>
  checkouts(
    root,
    () => ask(root),
    (kept) => kept.isCurrent(),
  ).checkout;

function ask(root: string): { checkout: Checkout; isCurrent(): boolean } {
  const userName = lineOf(askGit(root, "config", "user.name"));
  const flags = ["--git-dir", "--git-common-dir", "HEAD", "--symbolic-full-name", "HEAD", "--"];
  const [own, common, commit, branch] = askGit(root, "rev-parse", ...flags)?.split("\n") ?? [];
  if (!own || !common || !branch) {
    const unborn = lineOf(askGit(root, "symbolic-ref", "-q", "HEAD"));
    return { checkout: { commit: undefined, branch: unborn, userName }, isCurrent: () => false };
  }
  const sources = [
    ...["HEAD", "reftable"].map((name) => join(own, name)),
    ...[branch, "packed-refs", "reftable", "config"].map((name) => join(common, name)),
  ];
  const stamp = (): string => sources.map((path) => stampOf(resolve(root, path))).join();
  const [then, until] = [stamp(), Date.now() + KEPT_MS];
  return {
    checkout: { commit, branch, userName },
    isCurrent: () => Date.now() < until && stamp() === then,
  };
}

function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino}@${stats.ctimeMs}` : "";
  } catch {
    // With reftable, refs/heads is a file.
    return "";
  }
}
