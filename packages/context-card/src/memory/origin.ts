import { checkoutOf } from "../project/checkout.js";
import type { Fact } from "./store.js";

export type Origin = Pick<Fact, "date" | "commit" | "author">;

export const COMMIT_LENGTH = 12;

/** For a fact that is written now. An exposed server's caller is not its git user. */
export function currentOrigin({ root, exposed }: { root: string; exposed: boolean }): Origin {
  const { commit, userName } = checkoutOf(root);
  return {
    date: new Date().toISOString(),
    commit: commit?.slice(0, COMMIT_LENGTH),
    author: exposed ? undefined : userName,
  };
}
