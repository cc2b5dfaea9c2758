import type { Fact } from "../store.js";

/** A fact as an imported file has it. */
export interface Entry extends Partial<Fact> {
  /** Its name, if it is one of a folder's. */
  file?: string;
  line?: number;
  text: string;
  tags: readonly string[];
}
