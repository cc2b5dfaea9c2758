import type { FastifyInstance } from "@mcp-cards/core/http";
import type { Relay } from "../../relay.js";

export function oauthRoutes(_app: FastifyInstance, _relay: Relay): void {}
