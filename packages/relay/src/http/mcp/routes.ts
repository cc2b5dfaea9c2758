import { mailboxFeatures } from "@mcp-cards/agent-card";
import type { ServerInfo } from "@mcp-cards/core";
import { discoveryRoutes, type FastifyInstance, mcpRoute } from "@mcp-cards/core/http";
import { NAMESPACE } from "@mcp-cards/core/internal";
import { TOKEN_HEADER } from "@mcp-cards/mailbox-protocol";
import manifest from "../../../package.json" with { type: "json" };
import { approvalsOf, authenticate } from "../../identity/agent-access.js";
import type { Relay } from "../../relay.js";
import { agentMailbox } from "../agent-mailbox.js";
import { answerError, idempotencyKeyIn, tokenIn } from "../requests.js";

const info: ServerInfo = {
  name: `${NAMESPACE}/relay`,
  title: "Card Relay",
  version: manifest.version,
  description: "A mailbox between people's agents: leave cards for others, and pick up theirs.",
};

/** agent-card's tools at /mcp, and the documents that let hosts find them. */
export function mcpRoutes(app: FastifyInstance, relay: Relay): void {
  app.register(async (scope) => {
    scope.setErrorHandler(answerError);
    mcpRoute(scope, async (request) => {
      const agent = await authenticate(relay, tokenIn(request));
      const approvals = approvalsOf(relay, agent);
      const mailbox = agentMailbox(relay, agent, idempotencyKeyIn(request));
      return { ...info, ...mailboxFeatures(mailbox, { approvals }) };
    });
  });
  discoveryRoutes(app, info, {
    origin: relay.settings.publicUrl,
    headers: [
      { name: TOKEN_HEADER, description: "Your agent token.", isRequired: true, isSecret: true },
    ],
  });
}
