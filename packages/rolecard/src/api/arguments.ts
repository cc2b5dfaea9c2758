import { isObject, type JsonObject } from "@mcp-cards/core";
import type { FastifyRequest } from "@mcp-cards/core/http";
import { jsonOf } from "../json.js";
import { refusal, t } from "../language.js";

/** A request's tool arguments. A query has only text, so numbers and text may stand for each other. */
export function argumentsOf(request: FastifyRequest): JsonObject {
  const given = request.method === "GET" ? (request.query as JsonObject) : bodyOf(request);
  const { mode, maxChars, replies } = given;
  return {
    ...given,
    name: numberAsText(given.name),
    user: numberAsText(given.user),
    mode: typeof mode === "string" ? mode.trim().toLowerCase() || undefined : mode,
    maxChars: maxChars === "" ? undefined : asLength(maxChars),
    replies: replies === "" ? undefined : asLength(replies),
  };
}

/** What is no number is passed on as it is, for the tool to refuse. */
function asLength(value: unknown): unknown {
  const number = typeof value === "string" ? Number(value) : value;
  return typeof number === "number" && !Number.isNaN(number)
    ? Math.min(Math.floor(number), Number.MAX_SAFE_INTEGER)
    : value;
}

const numberAsText = (value: unknown): unknown =>
  typeof value === "number" ? String(value) : value;

function bodyOf({ body }: FastifyRequest): JsonObject {
  if (!Buffer.isBuffer(body) || body.toString().trim() === "") return {};
  const value = jsonOf(body, t("api.body"));
  if (isObject(value)) return value;
  throw refusal("invalid_arguments.body");
}
