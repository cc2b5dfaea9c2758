import type { FastifyInstance, FastifyRequest } from "@mcp-cards/core/http";
import { PAIRING, tokenKind } from "@mcp-cards/mailbox-protocol";
import { ApiError, parse } from "../../errors.js";
import { endPairing, pairingState, startPairing } from "../../identity/pairings.js";
import type { Relay } from "../../relay.js";
import { fieldsIn, tokenIn, useJsonBodies } from "../requests.js";
import { sourceOf } from "../source.js";

/** The machine's side of `agent-card login` and `logout`. */
export function pairingRoutes(app: FastifyInstance, relay: Relay): void {
  app.register(async (scope) => {
    useJsonBodies(scope);
    scope.post(PAIRING.start.path, (request) => {
      const token = wellFormedToken(request);
      const { name } = parse(PAIRING.start.input, fieldsIn(request.body));
      return startPairing(relay, { token, name, ...sourceOf(relay, request) });
    });
    scope.get(PAIRING.state.path, (request) => pairingState(relay, wellFormedToken(request)));
    scope.post(PAIRING.end.path, async (request) => {
      await endPairing(relay, tokenIn(request));
      return { state: "revoked" };
    });
  });
}

function wellFormedToken(request: FastifyRequest): string {
  const token = tokenIn(request);
  if (token === undefined) throw new ApiError("token_missing");
  if (tokenKind(token) !== "agent") throw new ApiError("token_refused");
  return token;
}
