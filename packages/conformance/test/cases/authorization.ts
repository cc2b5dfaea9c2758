import { type Cases, set } from "./case.js";

export const RESOURCE_PATH = "/.well-known/oauth-protected-resource/mcp";
export const ISSUER_PATH = "/.well-known/oauth-authorization-server/team";
const ISSUER = "https://login.test/team";

export function withOAuth(world) {
  world.challenge = `Bearer scope="read", resource_metadata="${world.origin}${RESOURCE_PATH}"`;
  world.resource = { resource: `${world.origin}/mcp`, authorization_servers: [ISSUER] };
  world.login = {
    issuer: ISSUER,
    authorization_endpoint: `${ISSUER}/authorize`,
    token_endpoint: `${ISSUER}/token`,
    response_types_supported: ["code"],
    code_challenge_methods_supported: ["S256"],
    client_id_metadata_document_supported: true,
  };
  world.files[RESOURCE_PATH] = ["application/json", world.resource];
  world.files[ISSUER_PATH] = ["application/json", world.login];
}

const withdraw = (path) => (world) => delete world.files[path];

const faults = {
  "auth/challenge": (world) => {
    world.challenge = world.challenge.replace("Bearer", "Basic");
  },
  "auth/resource-metadata": withdraw(RESOURCE_PATH),
  "auth/resource": set("resource.resource", "https://weather.test/mc"),
  "auth/servers": set("resource.authorization_servers", []),
  "auth/scope": set("challenge", "Bearer"),
  "auth/offline-access": set("resource.scopes_supported", ["read", "offline_access"]),
  "auth/bad-token": (world) =>
    world.on(
      ({ headers }) => headers.authorization?.includes("made-up"),
      () => ({ status: 500 }),
    ),
  "auth/server-metadata": withdraw(ISSUER_PATH),
  "auth/issuer": set("login.issuer", `${ISSUER}/`),
  "auth/pkce": set("login.code_challenge_methods_supported", ["plain"]),
  "auth/https": set("login.token_endpoint", "http://login.test/token"),
  "auth/registration": set("login.client_id_metadata_document_supported"),
};

export const authorizationCases: Cases = Object.fromEntries(
  Object.entries(faults).map(([id, fault]) => [id, { given: withOAuth, fault }]),
);
