import type { Db } from "../schema.js";

export async function createPeers(_tx: Db): Promise<void> {}
