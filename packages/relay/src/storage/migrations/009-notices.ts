import type { Db } from "../schema.js";

export async function createNotices(_tx: Db): Promise<void> {}
