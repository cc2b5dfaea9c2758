import type { FastifyInstance, FastifyReply, FastifyRequest } from "@mcp-cards/core/http";
import {
  API_PREFIX,
  OPERATIONS,
  type Operation,
  type OperationName,
  type OperationOptions,
} from "@mcp-cards/mailbox-protocol";
import { parse } from "../../errors.js";
import { authenticate } from "../../identity/agent-access.js";
import { sendCard } from "../../mail/sending.js";
import type { Relay } from "../../relay.js";
import { agentMailbox } from "../agent-mailbox.js";
import { fieldsIn, idempotencyKeyIn, tokenIn, useJsonBodies } from "../requests.js";
import { openApiDocument } from "./openapi.js";

type Method = (input: unknown, options: OperationOptions) => Promise<unknown>;

/** /api/v1: one route for each of the protocol's operations. */
export function apiRoutes(app: FastifyInstance, relay: Relay): void {
  app.register(async (api) => {
    useJsonBodies(api);
    api.get(`${API_PREFIX}/openapi.json`, () => openApiDocument(relay.origin));
    for (const name of Object.keys(OPERATIONS) as OperationName[]) {
      const { method, path } = OPERATIONS[name];
      api.route({
        method,
        url: API_PREFIX + path,
        exposeHeadRoute: false,
        handler: (request, reply) =>
          name === "send" ? send(relay, request, reply) : answer(relay, name, request, reply),
      });
    }
  });
}

/** The one operation that an address alone allows. */
async function send(relay: Relay, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
  const token = tokenIn(request);
  const sender = token === undefined ? undefined : await authenticate(relay, token);
  const key = idempotencyKeyIn(request);
  const card = parse(OPERATIONS.send.input, fieldsIn(request.body));
  const sent = await sendCard(relay, sender, card, key);
  reply.code(sent.held ? 202 : sent.duplicate ? 200 : 201);
  return sent;
}

async function answer(
  relay: Relay,
  name: OperationName,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<unknown> {
  const mailbox = agentMailbox(relay, await authenticate(relay, tokenIn(request)));
  const { method, input }: Operation = OPERATIONS[name];
  const fields = method === "GET" ? (request.query as object) : fieldsIn(request.body);
  const left = new AbortController();
  reply.raw.once("close", () => reply.raw.writableEnded || left.abort());
  const given = parse(input, { ...fields, ...(request.params as object) });
  return (mailbox[name] as Method)(given, { signal: left.signal });
}
