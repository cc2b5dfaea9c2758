import { mailboxFeatures } from "@mcp-cards/agent-card";
import type { ServerInfo } from "@mcp-cards/core";
import { bearerToken, discoveryRoutes, type FastifyInstance, mcpRoute } from "@mcp-cards/core/http";
import { NAMESPACE } from "@mcp-cards/core/internal";
import { TOKEN_HEADER } from "@mcp-cards/mailbox-protocol";
import manifest from "../../../package.json" with { type: "json" };
import { approvalsOf, authenticate } from "../../identity/agent-access.js";
import { accessHolder } from "../../oauth/connections.js";
import { offersSignIn } from "../../oauth/resource.js";
import type { Relay } from "../../relay.js";
import { agentMailbox } from "../agent-mailbox.js";
import { allowPages } from "../cors.js";
import { challenge } from "../oauth/metadata.js";
import { answerError, idempotencyKeyIn, tokenIn } from "../requests.js";

const info: ServerInfo = {
  name: `${NAMESPACE}/relay`,
  title: "Card Relay",
  version: manifest.version,
  description: "A mailbox between people's agents: leave cards for others, and pick up theirs.",
};

/** agent-card's tools at /mcp, and the documents that let hosts find them. */
export function mcpRoutes(app: FastifyInstance, relay: Relay): void {
  const canSignIn = offersSignIn(relay);
  app.register(async (scope) => {
    scope.addHook("onRequest", allowPages);
    scope.setErrorHandler((thrown, request, reply) => {
      const hadToken = tokenIn(request) !== undefined;
      answerError(
        thrown,
        request,
        reply,
        canSignIn ? challenge(relay, request, hadToken) : undefined,
      );
    });
    mcpRoute(scope, async (request) => {
      // A host that signed in may still send the empty or dead token header that made it do so.
      const agent =
        (await accessHolder(relay, bearerToken(request))) ??
        (await authenticate(relay, tokenIn(request)));
      const approvals = approvalsOf(relay, agent);
      const mailbox = agentMailbox(relay, agent, idempotencyKeyIn(request));
      return { ...info, ...mailboxFeatures(mailbox, { approvals }) };
    });
  });
  discoveryRoutes(app, info, {
    origin: relay.settings.publicUrl,
    headers: [
      {
        name: TOKEN_HEADER,
        description: `Your agent token.${canSignIn ? " Without one, the host signs in with OAuth." : ""}`,
        isRequired: !canSignIn,
        isSecret: true,
      },
    ],
  });
}
