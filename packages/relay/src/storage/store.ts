import type { Db } from "./schema.js";
import type { Wakeups } from "./wakeups.js";

/** All that differs between databases. The relay keeps no state outside it. */
export interface Store {
  /** Reads committed data. Inside `write`, use only the `tx` that it gives. */
  read<T>(work: (db: Db) => Promise<T>): Promise<T>;
  /**
   * Runs `work` atomically, and resolves once its changes are durable. Writes behave as if they
   * ran one at a time across all instances, which is what makes checking and then writing safe.
   * `work` must do nothing but query `tx`.
   */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T>;
  wakeups: Wakeups;
  close(): Promise<void>;
}
