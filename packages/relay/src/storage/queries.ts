import type { DeleteResult, InsertResult, UpdateResult } from "kysely";

export type Done = Promise<unknown>;

/** Runs an insert, update or delete, and says whether it touched a row. */
export async function changes(query: {
  execute(): Promise<(InsertResult | UpdateResult | DeleteResult)[]>;
}): Promise<boolean> {
  const [result] = await query.execute();
  if (!result) return false;
  if ("numUpdatedRows" in result) return result.numUpdatedRows > 0n;
  return Boolean(
    "numDeletedRows" in result ? result.numDeletedRows : result.numInsertedOrUpdatedRows,
  );
}

export const exists = async (query: {
  limit(count: number): { execute(): Promise<unknown[]> };
}): Promise<boolean> => (await query.limit(1).execute()).length > 0;
