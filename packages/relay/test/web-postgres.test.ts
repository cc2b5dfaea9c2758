import { describe } from "vitest";
import { postgresFolder } from "../../../test/support/programs.js";
import { postgres, usual } from "./databases.js";

usual.database = postgres;

describe.skipIf(!postgresFolder)("on PostgreSQL", async () => {
  await import("./web-accounts.test.js");
  await import("./web-mail.test.js");
});
