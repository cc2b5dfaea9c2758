import type { Db } from "../storage/schema.js";

export async function deleteNoticesOf(_tx: Db, _accountId: string): Promise<void> {}
