import type { Db } from "../storage/schema.js";

export async function deleteOAuthOf(_tx: Db, _accountId: string): Promise<void> {}
