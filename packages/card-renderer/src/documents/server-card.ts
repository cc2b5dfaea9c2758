import type { JsonObject } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import { domainOf, fields, joined, records, rows, text, texts, titleOf } from "./fields.js";

/** A Server Card, or its abandoned draft, which has `serverInfo`, `transport` and `tools`. */
export function fromServerCard(document: JsonObject): Card {
  const server = { ...fields(document.serverInfo), ...document };
  const remotes = records([document.transport]).concat(records(document.remotes));
  const urls = remotes.map((remote) => remote.url ?? remote.endpoint);
  const sources = Object.entries(fields(document._meta)).flatMap(([key, pointer]) => {
    const [source, mediaType] = [text(fields(pointer).source), text(fields(pointer).mediaType)];
    const concern = key.slice(key.lastIndexOf("/") + 1);
    return source && mediaType ? [{ concern, source, mediaType }] : [];
  });
  return {
    name: text(server.title) ?? text(server.name)?.split("/").at(-1) ?? "",
    title: titleOf("MCP server", server.version),
    description: text(server.description),
    domain: domainOf(server.websiteUrl, ...urls.slice(0, 10)),
    chips: [...new Set(texts(remotes.map((remote) => remote.type)))],
    details: rows([
      ["Name", server.name],
      ["Website", server.websiteUrl],
      ["Repository", fields(server.repository).url],
      ["Documentation", server.documentationUrl],
      ...remotes.flatMap((remote, index): [string, unknown][] => [
        ["Endpoint", urls[index]],
        ["Protocols", joined(texts(remote.supportedProtocolVersions))],
        ["Headers", joined(records(remote.headers).map((header) => text(header.name)))],
        ["Extensions", joined(Object.keys(fields(remote.extensionsInfo)))],
      ]),
    ]),
    skills: ["tool", "resource", "prompt"].flatMap((kind) =>
      records(document[`${kind}s`]).map((item) => ({
        name: text(item.name) ?? text(item.uri) ?? "(unnamed)",
        description: text(item.description),
        kind,
      })),
    ),
    discovery: sources.length > 0 ? sources : undefined,
  };
}
