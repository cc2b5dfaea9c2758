import type { JsonObject } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import {
  capabilityNames,
  domainOf,
  fields,
  joined,
  type Row,
  records,
  rows,
  SIGN_IN_CHIP,
  text,
  texts,
  titleOf,
} from "./fields.js";

const SCHEME_KINDS = new Map([
  ["apikey", "API key"],
  ["http", "HTTP"],
  ["httpauth", "HTTP"],
  ["oauth2", "OAuth 2"],
  ["openidconnect", "OpenID Connect"],
  ["mutualtls", "mutual TLS"],
  ["mtls", "mutual TLS"],
]);

/** 0.x names a scheme's kind in `type`, and 1.0 by the member that holds the rest. */
function describeScheme(name: string, scheme: JsonObject): string {
  const wrapper = Object.keys(scheme).find((key) => key.endsWith("SecurityScheme"));
  const inner = wrapper ? fields(scheme[wrapper]) : scheme;
  const type = wrapper?.replace("SecurityScheme", "") ?? text(scheme.type);
  const kind = type && (SCHEME_KINDS.get(type.toLowerCase()) ?? type);
  const place =
    text(inner.name) && `in ${joined(texts([inner.location ?? inner.in, inner.name]), " ")}`;
  return kind ? `${joined([kind, text(inner.scheme), place], " ")} (${name})` : name;
}

/** Requirements are alternatives, so an empty one lets anyone in. */
function needsSignIn({ securityRequirements, security }: JsonObject): boolean {
  const alternatives = [
    ...records(securityRequirements).map(({ schemes }) => fields(schemes)),
    ...records(security),
  ];
  return alternatives.length > 0 && alternatives.every((one) => Object.keys(one).length > 0);
}

const labelled = (label: string, list: unknown): string | false =>
  texts(list).length > 0 && `${label} ${joined(texts(list))}`;

/** An A2A Agent Card of 1.0, or of 0.x, which has `url` and `additionalInterfaces`. */
export function fromAgentCard(document: JsonObject): Card {
  const provider = fields(document.provider);
  const interfaces: JsonObject[] = [
    ...records(document.supportedInterfaces),
    { url: document.url, transport: document.preferredTransport },
    ...records(document.additionalInterfaces).filter(({ url }) => url !== document.url),
  ];
  const versions = texts([document, ...interfaces].map(({ protocolVersion }) => protocolVersion));
  const extensions = records(fields(document.capabilities).extensions);
  const schemes = [
    ...Object.entries(fields(document.securitySchemes)).map(([name, scheme]) =>
      describeScheme(name, fields(scheme)),
    ),
    ...texts(fields(document.authentication).schemes),
  ];
  const isClosed = needsSignIn(document);
  return {
    name: text(document.name) ?? "",
    title: titleOf("A2A agent", document.version),
    description: text(document.description),
    domain: domainOf(interfaces.find(({ url }) => url)?.url, provider.url),
    chips: texts([provider.organization, isClosed && SIGN_IN_CHIP]),
    details: rows([
      ["Provider", provider.url],
      ["Documentation", document.documentationUrl],
      ...interfaces.map(
        ({ url, protocolBinding, transport }): Row => [
          text(protocolBinding) ?? text(transport) ?? "Endpoint",
          url,
        ],
      ),
      ["Protocols", joined([...new Set(versions)].map((version) => `A2A ${version}`))],
      [
        "Capabilities",
        joined(capabilityNames({ ...fields(document.capabilities), extensions: false })),
      ],
      ...extensions.map(
        ({ uri, required }): Row => [required === true ? "Required extension" : "Extension", uri],
      ),
      ["Takes", joined(texts(document.defaultInputModes))],
      ["Gives", joined(texts(document.defaultOutputModes))],
      ["Sign-in", joined([isClosed && "required", joined(schemes)], ": ")],
    ]),
    skills: records(document.skills).map((skill) => ({
      name: text(skill.name) ?? text(skill.id) ?? "(unnamed)",
      description: text(skill.description),
      examples: texts(skill.examples),
      notes: texts([labelled("Takes", skill.inputModes), labelled("Gives", skill.outputModes)]),
      tags: texts(skill.tags),
    })),
  };
}
