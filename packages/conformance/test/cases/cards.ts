import { AGENT_PATH, CARD_PATH } from "../mock/world.js";
import { all, type Cases, header, rewrite, set } from "./case.js";

// A catalog that links to a failing card fails too, which has a case of its own.
const alone = (fault, also?) => ({ given: set("catalog"), fault, also });
const bothSay = (key, value) => all(set(`card.${key}`, value), set(`info.${key}`, value));
const get = { path: CARD_PATH, verb: "GET" };
const preflight = { path: CARD_PATH, verb: "OPTIONS" };

export const cardCases: Cases = {
  "card/json": alone(rewrite(CARD_PATH, /\}$/, ",}")),
  "card/schema-uri": alone(set("card.$schema", "https://weather.test/server-card.schema.json")),
  "card/name": alone(bothSay("name", "forecast")),
  "card/version": alone(set("card.version")),
  "card/version-exact": alone(bothSay("version", "^1.4.0"), ["card/version-semver"]),
  "card/version-semver": bothSay("version", "1.4"),
  "card/description": {
    given: all(set("catalog"), set("card.description", "🌧".repeat(100))),
    fault: set("card.description", "x".repeat(101)),
  },
  "card/title": alone(bothSay("title", "")),
  "card/website": alone(set("card.websiteUrl", "weather.test")),
  "card/repository": alone(set("card.repository.subfolder", "a/../../b")),
  "card/icons": alone(set("card.icons.0.theme", "sepia")),
  "card/icon-safe": set("card.icons.0.src", "http://weather.test/icon.png"),
  "card/remote": alone(set("card.remotes.0.url", "wss://weather.test/mcp")),
  "card/inputs": alone(set("card.remotes.0.headers.0.name")),
  "card/placeholders": set("card.remotes.0.headers.0.variables"),
  "card/input-default": set("card.remotes.0.variables.days.default", "4"),
  "card/protocol-versions": (world) =>
    world.card.remotes.push({
      type: "sse",
      url: "https://old.test/sse",
      supportedProtocolVersions: ["2024-10-07"],
    }),
  "card/extensions-info": alone(set("card.remotes.0.extensionsInfo", { "test.weather/a": true })),
  "card/meta-keys": alone(set("card._meta", { "test.weather/build!": 1 })),
  "card/meta-namespaced": set("card._meta", { "dev.mcp/build": 1 }),
  "card/no-primitives": set("card.tools", []),
  "card/no-secrets": set("card.remotes.0.headers.0.value", "Bearer open-sesame"),
  "card/no-private-hosts": set("card.websiteUrl", "https://wiki.internal/weather"),

  "hosting/media-type": alone(header(get, "content-type", "application/json")),
  "hosting/cors-origin": header(get, "access-control-allow-origin", "https://weather.test"),
  "hosting/cors-methods": header(preflight, "access-control-allow-methods", "POST"),
  "hosting/cors-headers": header(preflight, "access-control-allow-headers", "Content-Type"),
  "hosting/cors-expose": header(get, "access-control-expose-headers"),
  "hosting/cache-control": header(get, "cache-control", "no-store"),
  "hosting/etag": header(get, "etag"),
  "hosting/not-modified": (world) => world.on(get, (reply) => ({ ...reply, status: 200 })),
  "hosting/https": alone(
    all(set("origin", "http://weather.test"), set("card.remotes.0.url", "http://weather.test/mcp")),
  ),

  "live/name": set("info.name", "forecast"),
  "live/version": set("info.version", "1.3.0"),
  "live/descriptive": set("info.title", "Weather"),
  "live/transport": set("card.remotes.0.type", "sse"),
  "live/protocol-versions": set("card.remotes.0.supportedProtocolVersions.0", "2024-11-05"),

  "a2a/required": set("agent.defaultInputModes", []),
  "a2a/interfaces": set("agent.supportedInterfaces.0.url", "http://weather.test/a2a"),
  "a2a/skills": set("agent.skills.0.tags", []),
  "a2a/provider": set("agent.provider.url"),
  "a2a/caching": header({ path: AGENT_PATH }, "etag"),
};
