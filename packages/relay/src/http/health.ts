import type { FastifyInstance } from "@mcp-cards/core/http";
import type { Relay } from "../relay.js";
import { isReady } from "../storage/values.js";

export function healthRoutes(app: FastifyInstance, { store }: Relay): void {
  app.get("/healthz", () => ({ status: "ok" }));
  app.get("/readyz", async (_request, reply) =>
    (await isReady(store)) ? { status: "ok" } : reply.code(503).send({ status: "unavailable" }),
  );
}
