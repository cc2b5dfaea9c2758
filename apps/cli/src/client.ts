// The launcher as an MCP client, for `doctor` and `demo`.
import { pathToFileURL } from "node:url";
import { UserError } from "@mcp-cards/core";
import { NAMESPACE } from "@mcp-cards/core/internal";
import { Client, type Transport } from "@modelcontextprotocol/client";
import manifest from "../package.json" with { type: "json" };

export interface Session {
  client: Client;
  /** The reply's first block. A tool's failure is thrown as a `UserError` with its code. */
  call(name: string, args?: Record<string, unknown>): Promise<string>;
}

interface SessionOptions {
  /** The project to name when the server asks for roots. */
  root?: string;
  /** The person's answer to a confirmation. Without it, the client cannot ask. */
  confirm?(message: string): boolean;
  timeoutMs?: number;
}

export async function withSession<T>(
  transport: Transport,
  { root, confirm, timeoutMs }: SessionOptions,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const capabilities = {
    ...(root && { roots: {} }),
    ...(confirm && { elicitation: { form: {} } }),
  };
  const client = new Client({ name: manifest.name, version: manifest.version }, { capabilities });
  if (root) {
    client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
  }
  if (confirm) {
    client.setRequestHandler("elicitation/create", ({ params }) =>
      confirm(params.message)
        ? { action: "accept", content: { send: true } }
        : { action: "decline" },
    );
  }
  const call: Session["call"] = async (name, args = {}) => {
    const { content, isError, _meta } = await client.callTool({ name, arguments: args });
    const text = content[0]?.type === "text" ? content[0].text : "";
    if (!isError) return text;
    const { code = "tool_failed" } = (_meta?.[`${NAMESPACE}/error`] ?? {}) as { code?: string };
    throw new UserError({ code, message: text, next: "" });
  };
  try {
    await client.connect(transport, { timeout: timeoutMs });
    return await use({ client, call });
  } finally {
    await client.close();
  }
}
