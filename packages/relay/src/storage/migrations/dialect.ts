import type { RawBuilder } from "kysely";

/** The pieces of SQL that databases spell differently. */
export interface Dialect {
  /** The type of a 64-bit primary key that counts up and never repeats. */
  serialKey: RawBuilder<unknown>;
  /** Follows a table that is only ever read by its primary key. */
  storedByKey: RawBuilder<unknown>;
  /** Ends a select that takes rows, so that it passes over those which another transaction has. */
  skipLocked: RawBuilder<unknown>;
}
