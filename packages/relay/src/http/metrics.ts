import { bearerToken, type FastifyInstance, isSameSecret } from "@mcp-cards/core/http";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { accountRows } from "../identity/repository.js";
import type { Relay } from "../relay.js";
import { isReady } from "../storage/values.js";

// Waits for mail last up to 50 seconds.
const BUCKETS = [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];

// These install observers that are never removed, so every relay in a process shares them.
let ofProcess: Registry | undefined;
function processMetrics(): Registry {
  if (!ofProcess) {
    ofProcess = new Registry();
    collectDefaultMetrics({ register: ofProcess });
  }
  return ofProcess;
}

/** /metrics, for whoever holds RELAY_METRICS_TOKEN. Without that setting nothing is measured. */
export function metricsRoutes(app: FastifyInstance, relay: Relay): void {
  const { metricsToken } = relay.settings;
  const registry = metricsToken === undefined ? undefined : measure(app, relay);
  app.get("/metrics", async (request, reply) => {
    if (!registry || !metricsToken) return reply.callNotFound();
    if (isSameSecret(bearerToken(request) ?? "", metricsToken)) {
      reply.type(registry.contentType).header("cache-control", "no-store");
      return registry.metrics();
    }
    const error = {
      code: "token_refused",
      message: "The metrics are not public.",
      next: "Send RELAY_METRICS_TOKEN as a bearer token.",
    };
    return reply.code(401).header("www-authenticate", "Bearer").send({ error });
  });
}

function measure(app: FastifyInstance, { store }: Relay): Registry {
  const registry = Registry.merge([processMetrics()]);
  const registers = [registry];
  const requests = new Histogram({
    name: "relay_request_duration_seconds",
    help: "Requests that this instance answered, by route pattern.",
    labelNames: ["method", "route", "status"],
    buckets: BUCKETS,
    registers,
  });
  app.addHook("onResponse", ({ method, routeOptions }, reply, done) => {
    const labels = { method, route: routeOptions.url ?? "unknown", status: reply.statusCode };
    requests.observe(labels, reply.elapsedTime / 1000);
    done();
  });

  new Gauge({
    name: "relay_database_up",
    help: "Whether the database answered this scrape.",
    registers,
    async collect() {
      this.set(Number(await isReady(store)));
    },
  });
  new Gauge({
    name: "relay_stored",
    help: "What the database holds, the same on every instance.",
    labelNames: ["what"],
    registers,
    async collect() {
      const totals = await store.read(accountRows.totals).catch(() => ({}));
      this.reset();
      for (const [what, count] of Object.entries(totals)) this.set({ what }, Number(count));
    },
  });
  return registry;
}
