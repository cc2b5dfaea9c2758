import { hash } from "node:crypto";
import type { FastifyInstance } from "@mcp-cards/core/http";
import { CONTENT_STYLES } from "./content-styles.js";
import { FRAME_STYLES } from "./frame-styles.js";
import { ICON, SEAL } from "./pictures.js";
import { MANIFEST, PUSH_SCRIPT, SERVICE_WORKER } from "./push.js";
import { SCRIPT } from "./script.js";

const ASSETS = {
  "screen.css": ["text/css", FRAME_STYLES + CONTENT_STYLES],
  "screen.js": ["text/javascript", SCRIPT + PUSH_SCRIPT],
  "worker.js": ["text/javascript", SERVICE_WORKER],
  "manifest.json": ["application/manifest+json", MANIFEST],
  "seal.svg": ["image/svg+xml", SEAL],
  "icon.svg": ["image/svg+xml", ICON],
} as const;

const versionOf = (text: string): string => hash("sha256", text).slice(0, 12);

export const ASSET_URLS = Object.fromEntries(
  Object.entries(ASSETS).map(([name, [, text]]) => [name, `/assets/${name}?v=${versionOf(text)}`]),
) as Record<keyof typeof ASSETS, string>;

export function assetRoutes(web: FastifyInstance): void {
  for (const [name, [type, text]] of Object.entries(ASSETS)) {
    web.get(`/assets/${name}`, ({ url }, reply) => {
      // During an upgrade, another instance may be asked for a version that it does not have.
      const isExact = url === ASSET_URLS[name as keyof typeof ASSETS];
      reply.header("cache-control", isExact ? "max-age=31536000, immutable" : "max-age=300");
      if (name === "worker.js") reply.header("service-worker-allowed", "/");
      return reply.type(`${type}; charset=utf-8`).send(text);
    });
  }
}
