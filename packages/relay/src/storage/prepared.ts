import type { Compilable, CompiledQuery, DatabaseConnection, QueryResult } from "kysely";
import type { Db } from "./schema.js";

// For the few queries that every send runs: building one costs several times more than running it.

/** Builds a query from placeholders, which it may pass on but must never compute with. */
type Build<Values, Row> = (db: Db, values: Values) => Compilable<Row>;

// No real value is mistaken for a stand-in, since stored text never holds a NUL.
const STAND_IN = "\0";
const standIns = new Proxy({}, { get: (_, name) => STAND_IN + String(name) });

const heldConnections = new WeakMap<Db, DatabaseConnection>();

/** Lends `work` one connection. Prepared queries go straight to it, past Kysely's queue and plugins. */
export function holdConnection<T>(db: Db, work: (held: Db) => Promise<T>): Promise<T> {
  return db.connection().execute(async (held) => {
    heldConnections.set(held, await held.getExecutor().provideConnection(async (own) => own));
    return work(held);
  });
}

function compiledOnce<Values extends object, Row>(
  build: Build<Values, Row>,
): (db: Db, values: Values) => Promise<QueryResult<Row>> {
  const byDialect = new WeakMap<object, { compiled: CompiledQuery<Row>; names: unknown[] }>();
  return (db, values) => {
    const { adapter } = db.getExecutor();
    let built = byDialect.get(adapter);
    if (!built) {
      const compiled = build(db, standIns as Values).compile();
      const names = compiled.parameters.map(
        (value) => typeof value === "string" && value.startsWith(STAND_IN) && value.slice(1),
      );
      built = { compiled, names };
      byDialect.set(adapter, built);
    }
    const { compiled, names } = built;
    const { sql, query, queryId } = compiled;
    const parameters = names.map((name, at) =>
      name ? values[name as keyof Values] : compiled.parameters[at],
    );
    const filled = { sql, query, queryId, parameters };
    return heldConnections.get(db)?.executeQuery<Row>(filled) ?? db.executeQuery<Row>(filled);
  };
}

export type Lookup<Values, Row> = (db: Db, values: Values) => Promise<Row | undefined>;

/** A select that is built once, and gives its first row. */
export function preparedLookup<Values extends object, Row>(
  build: Build<Values, Row>,
): Lookup<Values, Row> {
  const run = compiledOnce(build);
  return (db, values) => run(db, values).then(({ rows }) => rows[0]);
}

/**
 * A write that is built once, and says whether it changed a row. Put any condition in the
 * statement, and avoid `returning`, for which SQLite sets up a temporary table on every run.
 */
export function preparedWrite<Values extends object>(
  build: Build<Values, unknown>,
): (tx: Db, values: Values) => Promise<boolean> {
  const run = compiledOnce(build);
  return (tx, values) => run(tx, values).then(({ numAffectedRows }) => Boolean(numAffectedRows));
}
