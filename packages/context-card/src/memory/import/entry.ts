import type { Fact } from "../store.js";

/** A fact as an imported file has it. */
export interface Entry extends Partial<Fact> {
  line?: number;
  text: string;
  tags: readonly string[];
}
