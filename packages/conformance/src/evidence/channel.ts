import { isObject, type JsonObject } from "@mcp-cards/core";
import type { HttpReply } from "../network/request.js";

export interface Outgoing {
  /** Absent from GET and DELETE. */
  message?: JsonObject & { id?: number };
  /** The rest is ignored on stdio. */
  verb?: "GET" | "DELETE";
  headers: Record<string, string>;
  anonymous?: boolean;
}

export interface Incoming {
  messages: unknown[];
  response?: unknown;
  http?: HttpReply;
  failure?: string;
}

/** A connection that sends exactly what it is given, which an SDK's client would not. */
export interface Channel {
  send(outgoing: Outgoing): Promise<Incoming>;
  close(): Promise<void>;
}

export const isResponse = (message: unknown): message is JsonObject =>
  isObject(message) && !("method" in message) && ("result" in message || "error" in message);
