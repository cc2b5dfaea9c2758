import type { FastifyInstance } from "@mcp-cards/core/http";
import type { Relay } from "../relay.js";

export function healthRoutes(app: FastifyInstance, { store }: Relay): void {
  app.get("/healthz", () => ({ status: "ok" }));
  app.get("/readyz", async (_request, reply) => {
    try {
      await store.read((db) => db.selectFrom("relay_values").select("name").limit(1).execute());
      return { status: "ok" };
    } catch {
      return reply.code(503).send({ status: "unavailable" });
    }
  });
}
