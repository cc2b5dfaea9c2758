import type { Db } from "../schema.js";

export async function createOAuth(_tx: Db): Promise<void> {}
