import type { Compilable, CompiledQuery } from "kysely";
import type { Db } from "./schema.js";

// No real value is mistaken for a stand-in, since stored text never holds a NUL.
const STAND_IN = "\0";
const standIns = new Proxy({}, { get: (_, name) => STAND_IN + String(name) });

/**
 * A query that is built once, for the few that every send runs: building one costs several times
 * more than running it. `build` gets stand-ins, which it may only pass on, never compute with.
 */
export function prepared<Values extends object, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Db, values: Values) => Promise<Row[]> {
  const byDialect = new WeakMap<object, { query: CompiledQuery<Row>; names: unknown[] }>();
  return async (db, values) => {
    const { adapter } = db.getExecutor();
    let built = byDialect.get(adapter);
    if (!built) {
      const query = build(db, standIns as Values).compile();
      const names = query.parameters.map(
        (value) => typeof value === "string" && value.startsWith(STAND_IN) && value.slice(1),
      );
      built = { query, names };
      byDialect.set(adapter, built);
    }
    const { query, names } = built;
    const parameters = query.parameters.map((fixed, at) =>
      names[at] ? values[names[at] as keyof Values] : fixed,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** The row of a statement that always returns one. */
export function onlyRow<Row>([row]: Row[]): Row {
  if (row === undefined) throw new Error("The statement returned no row.");
  return row;
}
