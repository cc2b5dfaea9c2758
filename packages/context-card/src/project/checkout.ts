// What is checked out, and by whom. Starting git costs more than storing a fact, so its answer is
// kept until one of the files that it came from changes.

import { join, resolve } from "node:path";
import { LRUCache } from "lru-cache";
import { fileStamp } from "./concurrent-save.js";
import { gitOutput } from "./git.js";
import { orUndefined } from "./problems.js";
import { lineOf } from "./values.js";

// The person's name may be in any of several files outside the repository.
const KEPT_MS = 30_000;

export interface Checkout {
  commit: string | undefined;
  branch: string | undefined;
  userName: string | undefined;
}

const checkouts = new LRUCache<string, Checkout & { isCurrent(): boolean }>({
  max: 8,
  ttl: KEPT_MS,
});

export function checkoutOf(root: string): Checkout {
  const cached = checkouts.get(root);
  if (cached?.isCurrent()) return cached;
  const userName = lineOf(gitOutput(root, "config", "user.name"));
  const flags = ["--git-dir", "--git-common-dir", "HEAD", "--symbolic-full-name", "HEAD", "--"];
  const [own, common, commit, branch] = gitOutput(root, "rev-parse", ...flags)?.split("\n") ?? [];
  if (!own || !common || !branch) {
    // There is no commit yet, or no repository.
    return {
      commit: undefined,
      branch: lineOf(gitOutput(root, "symbolic-ref", "-q", "HEAD")),
      userName,
    };
  }
  const sources = [
    ...["HEAD", "reftable"].map((name) => join(own, name)),
    ...[branch, "packed-refs", "reftable", "config"].map((name) => join(common, name)),
  ];
  // With reftable, refs/heads is a file, and a path through it is an error.
  const stamps = (): string =>
    sources.map((path) => orUndefined(() => fileStamp(resolve(root, path)))).join();
  const before = stamps();
  const checkout = { commit, branch, userName, isCurrent: () => stamps() === before };
  checkouts.set(root, checkout);
  return checkout;
}
