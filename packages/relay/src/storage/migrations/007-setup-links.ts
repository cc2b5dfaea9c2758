import { sql } from "kysely";
import type { Db } from "../schema.js";

/** The links for a first account were printed where a service manager kept them. */
export async function endSetupLinks(tx: Db): Promise<void> {
  await sql`delete from links where purpose = 'setup'`.execute(tx);
}
