import { isObject, type JsonObject } from "@mcp-cards/core";
import type { FastifyRequest } from "@mcp-cards/core/http";
import { jsonOf, scalarText } from "../json.js";
import { refusal, say } from "../language.js";

/** A request's tool arguments, read as loosely as the bots written for rolecard-mcp expect. */
export function argumentsOf(request: FastifyRequest): JsonObject {
  const given = request.method === "GET" ? (request.query as JsonObject) : bodyOf(request);
  const maxChars = Math.floor(Number(scalarText(given.maxChars) || undefined));
  return {
    ...given,
    name: numberAsText(given.name),
    user: numberAsText(given.user),
    mode: given.mode === "v1" ? "v1" : "v2",
    maxChars: Number.isNaN(maxChars)
      ? undefined
      : Math.min(Math.max(maxChars, 1), Number.MAX_SAFE_INTEGER),
  };
}

const numberAsText = (value: unknown): unknown =>
  typeof value === "number" ? String(value) : value;

function bodyOf({ body }: FastifyRequest): JsonObject {
  if (!Buffer.isBuffer(body) || body.toString().trim() === "") return {};
  const value = jsonOf(body, say("The request's body", "请求体"));
  if (isObject(value)) return value;
  throw refusal(
    "invalid_arguments",
    ["The request's body is not a JSON object.", 'Send one such as {"name": "example"}.'],
    ["请求体不是 JSON 对象。", '请发送形如 {"name": "example"} 的内容。'],
  );
}
