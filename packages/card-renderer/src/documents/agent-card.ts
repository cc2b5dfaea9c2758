import type { JsonObject } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import { domainOf, fields, joined, records, rows, text, texts, titleOf } from "./fields.js";

/** An A2A Agent Card of 1.0, or of 0.x, which has `url` and `additionalInterfaces`. */
export function fromAgentCard(document: JsonObject): Card {
  const provider = fields(document.provider);
  const interfaces = [
    ...records(document.supportedInterfaces),
    { url: document.url, transport: document.preferredTransport },
    ...records(document.additionalInterfaces).filter(({ url }) => url !== document.url),
  ];
  const capabilities = Object.entries(fields(document.capabilities))
    .filter(([, offered]) => offered === true)
    .map(([name]) => name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase())
    .sort();
  return {
    name: text(document.name) ?? "",
    title: titleOf("A2A agent", document.version),
    description: text(document.description),
    domain: domainOf(interfaces[0]?.url, provider.url),
    chips: texts([provider.organization]),
    details: rows([
      ["Provider", provider.url],
      ["Documentation", document.documentationUrl],
      ...interfaces.map(
        ({ url, protocolBinding, transport }) =>
          [text(protocolBinding) ?? text(transport) ?? "Endpoint", url] as const,
      ),
      ["Capabilities", joined(capabilities)],
      ["Takes", joined(texts(document.defaultInputModes))],
      ["Gives", joined(texts(document.defaultOutputModes))],
      ["Sign-in", joined(Object.keys(fields(document.securitySchemes)))],
    ]),
    skills: records(document.skills).map((skill) => ({
      name: text(skill.name) ?? text(skill.id) ?? "(unnamed)",
      description: text(skill.description),
      tags: texts(skill.tags),
    })),
  };
}
