import { isObject, type JsonObject } from "@mcp-cards/core";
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

/** The names of headers or variables, and never their values. */
function inputs(list: unknown): string {
  const named = records(list).map(({ name, valueHint, isRequired, isSecret }) => {
    const marks = joined([isRequired === true && "required", isSecret === true && "secret"]);
    const label = text(name) ?? text(valueHint);
    return label && marks ? `${label} (${marks})` : label;
  });
  return joined(named);
}

const variablesOf = ({ variables }: JsonObject): JsonObject[] =>
  Object.entries(fields(variables)).map(([name, variable]) => ({ ...fields(variable), name }));

const addressOf = (remote: JsonObject): unknown => remote.url ?? remote.endpoint;

const remoteRows = (remote: JsonObject): Row[] => [
  ["Endpoint", addressOf(remote)],
  ["Protocols", joined(texts(remote.supportedProtocolVersions))],
  ["Headers", inputs(remote.headers)],
  ["Variables", inputs(variablesOf(remote))],
  ["Extensions", joined(Object.keys(fields(remote.extensionsInfo)))],
];

function packageRows(one: JsonObject): Row[] {
  const transport = fields(one.transport);
  const how = joined(texts([one.registryType ?? one.registry_type, transport.type]));
  const name = joined(texts([one.identifier ?? one.name, one.version]), " ");
  return [
    ["Package", name && how ? `${name} (${how})` : name],
    ["Arguments", inputs(one.packageArguments)],
    ["Environment", inputs(one.environmentVariables ?? one.environment_variables)],
    ...remoteRows(transport),
  ];
}

function signInOf({ required, schemes, type }: JsonObject): string {
  const need = required === true ? "required" : required === false && "not required";
  const kinds = [...texts(schemes), ...texts([type, ...records(schemes).map((one) => one.type)])];
  return joined([need, joined(kinds)], ": ");
}

const needsCredentials = ({ headers }: JsonObject): boolean =>
  records(headers).some(
    ({ name, isRequired, isSecret }) =>
      isRequired === true && (isSecret === true || text(name)?.toLowerCase() === "authorization"),
  );

function featureRows(document: JsonObject, kind: string): NonNullable<Card["skills"]> {
  const listed = document[`${kind}s`];
  // The draft writes "dynamic" for a list that only the running server knows.
  const names = texts(listed).filter((name) => name !== "dynamic");
  return [...records(listed), ...names.map((name): JsonObject => ({ name }))].map((item) => ({
    name: text(item.name) ?? text(item.uri) ?? "(unnamed)",
    description: text(item.description),
    kind,
  }));
}

/**
 * A Server Card, a registry's server.json, or the abandoned draft, which has `serverInfo`,
 * `transport` and `tools`, and whose own `version` is that of the format.
 */
export function fromServerCard(document: JsonObject): Card {
  const { serverInfo } = document;
  const server = isObject(serverInfo)
    ? { ...document, version: undefined, ...serverInfo }
    : document;
  const remotes = records([document.transport]).concat(records(document.remotes));
  const packages = records(document.packages);
  const authentication = fields(document.authentication);
  const isClosed =
    authentication.required === true || (remotes.length > 0 && remotes.every(needsCredentials));
  const transports = [...remotes, ...packages.map(({ transport }) => fields(transport))];
  const sources = Object.entries(fields(document._meta)).flatMap(([key, pointer]) => {
    const [source, mediaType] = [text(fields(pointer).source), text(fields(pointer).mediaType)];
    const concern = key.slice(key.lastIndexOf("/") + 1);
    return source && mediaType ? [{ concern, source, mediaType }] : [];
  });
  const { title, name, version, description, websiteUrl, documentationUrl, repository, publisher } =
    server as JsonObject;
  return {
    name: text(title) ?? text(name)?.split("/").at(-1) ?? "",
    title: titleOf("MCP server", version),
    description: text(description),
    domain: domainOf(websiteUrl, ...remotes.slice(0, 10).map(addressOf)),
    chips: [...new Set(texts([...transports.map(({ type }) => type), isClosed && SIGN_IN_CHIP]))],
    details: rows([
      ["Name", name],
      ["Publisher", texts([publisher, fields(publisher).displayName, fields(publisher).name])[0]],
      ["Website", websiteUrl],
      ["Repository", fields(repository).url ?? repository],
      ["Documentation", documentationUrl],
      ["Capabilities", joined(capabilityNames(document.capabilities))],
      ["Protocols", document.protocolVersion],
      ["Sign-in", signInOf(authentication)],
      ...remotes.flatMap(remoteRows),
      ...packages.flatMap(packageRows),
    ]),
    skills: ["tool", "resource", "prompt"].flatMap((kind) => featureRows(document, kind)),
    discovery: sources.length > 0 ? sources : undefined,
  };
}
