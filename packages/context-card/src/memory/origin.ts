import { askGit } from "../project/git.js";
import { lineOf } from "../project/values.js";
import type { Fact } from "./store.js";

export type Origin = Pick<Fact, "date" | "commit" | "author">;

const COMMIT_LENGTH = 12;

/** For a fact that is written now. Whoever calls an exposed server is not its git user. */
export function originIn({ root, exposed }: { root: string; exposed: boolean }): Origin {
  return {
    date: new Date().toISOString(),
    commit: lineOf(askGit(root, "rev-parse", "--verify", "-q", "HEAD"))?.slice(0, COMMIT_LENGTH),
    author: exposed ? undefined : lineOf(askGit(root, "config", "user.name")),
  };
}
