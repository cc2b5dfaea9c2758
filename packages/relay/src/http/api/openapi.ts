import {
  API_PREFIX,
  describeError,
  ERROR_CODES,
  ErrorReply,
  IdempotencyKey,
  OPERATIONS,
  type Operation,
  PAIRING,
  TOKEN_HEADER,
} from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };

const SEND_STATUSES = {
  200: "Sent without a key, while this token's equal card of the last ten minutes is unread.",
  201: "The card is delivered and durable.",
  202: "Not sent: held as a draft for the person to approve.",
};

function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io });
  return json;
}

const jsonBody = (schema: object): object => ({ content: { "application/json": { schema } } });

function describe(operationId: string, operation: Operation): object {
  const { method, path, summary, input, output } = operation;
  const isSend = operation === OPERATIONS.send;
  const inPath = path.includes(":id");
  const hasBody = method === "POST" && !inPath && Object.keys(input.shape).length > 0;
  const fields = schemaOf(input, "input");
  const parameters = Object.entries(hasBody ? {} : (fields.properties ?? {})).map(
    ([name, schema]) => ({ name, in: inPath ? "path" : "query", required: inPath, schema }),
  );
  if (isSend) {
    const schema = schemaOf(IdempotencyKey, "input");
    parameters.push({ name: "Idempotency-Key", in: "header", required: false, schema });
  }
  const successes = Object.entries(isSend ? SEND_STATUSES : { 200: "Done." }).map(
    ([status, description]) => [status, { description, ...jsonBody(schemaOf(output, "output")) }],
  );
  return {
    operationId,
    summary,
    security: [{ header: [] }, { bearer: [] }, ...(isSend ? [{}] : [])],
    parameters,
    ...(hasBody && { requestBody: { required: true, ...jsonBody(fields) } }),
    responses: {
      ...Object.fromEntries(successes),
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

export function openApiDocument(origin: string): object {
  const paths: Record<string, object> = {};
  const add = (id: string, prefix: string, operation: Operation): void => {
    const path = prefix + operation.path.replace(":id", "{id}");
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(id, operation) };
  };
  for (const [name, operation] of Object.entries(OPERATIONS)) add(name, API_PREFIX, operation);
  for (const [name, operation] of Object.entries(PAIRING)) add(`pairing_${name}`, "", operation);
  const errors = ERROR_CODES.map(describeError).map(
    ({ status, code, message }) => `- ${status} \`${code}\`: ${message}`,
  );
  return {
    openapi: "3.1.0",
    info: { title: "mcp-cards relay", version: manifest.version },
    servers: [{ url: origin }],
    paths,
    components: {
      securitySchemes: {
        header: { type: "apiKey", in: "header", name: TOKEN_HEADER },
        bearer: { type: "http", scheme: "bearer" },
      },
      responses: {
        Error: { description: errors.join("\n"), ...jsonBody(schemaOf(ErrorReply, "output")) },
      },
    },
  };
}
