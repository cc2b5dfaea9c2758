import type { FastifyInstance } from "@mcp-cards/core/http";
import type { Relay } from "../relay.js";
import type { Store } from "../storage/store.js";

export const isReady = (store: Store): Promise<boolean> =>
  store
    .read((db) => db.selectFrom("relay_values").select("name").limit(1).execute())
    .then(
      () => true,
      () => false,
    );

export function healthRoutes(app: FastifyInstance, { store }: Relay): void {
  app.get("/healthz", () => ({ status: "ok" }));
  app.get("/readyz", async (_request, reply) =>
    (await isReady(store)) ? { status: "ok" } : reply.code(503).send({ status: "unavailable" }),
  );
}
