import type { FastifyInstance } from "@mcp-cards/core/http";
import { parse } from "../../errors.js";
import { admit, PeerRefusal, requirePublicUrl } from "../../peers/admission.js";
import { receive } from "../../peers/incoming.js";
import { ownKey } from "../../peers/own-key.js";
import { peerKeys } from "../../peers/peer-keys.js";
import type { SignedRequest } from "../../peers/signatures.js";
import { Batch, jsonIn, KEYS_PATH, MESSAGES_PATH } from "../../peers/wire.js";
import type { Relay } from "../../relay.js";
import { answerError, useJsonBodies } from "../requests.js";
import { sourceOf } from "../source.js";

/** What other relays call. */
export function peerRoutes(app: FastifyInstance, relay: Relay): void {
  const keys = peerKeys(relay.client);
  app.register(async (scope) => {
    useJsonBodies(scope);
    scope.register(async (peers) => {
      peers.setErrorHandler((error, request, reply) =>
        error instanceof PeerRefusal
          ? void reply.code(error.statusCode).send({ error: error.toJSON() })
          : answerError(error, request, reply),
      );
      peers.get(KEYS_PATH, async () => {
        requirePublicUrl(relay);
        return { keys: [(await ownKey(relay)).published] };
      });
      peers.post(MESSAGES_PATH, async (request) => {
        const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
        const signed = { headers: request.headers as SignedRequest["headers"], body };
        const peer = await admit(relay, keys, signed, sourceOf(relay, request).network);
        return { results: await receive(relay, peer, parse(Batch, jsonIn(body)).messages) };
      });
    });
  });
}
