import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { exportJWK, FlattenedSign, generateKeyPair } from "jose";

export const CARD_TYPE = "application/mcp-server-card+json";
export const CATALOG_TYPE = "application/ai-catalog+json";
export const SIGNER = "did:web:weather.test";
export const NOTES = "# Notes\n";

export const digestOf = (text: string, algorithm = "sha256") =>
  `${algorithm}:${createHash(algorithm).update(text).digest("hex")}`;

export const serverInfo = () => ({
  name: "test.weather/forecast",
  version: "1.4.0",
  title: "Forecast",
});

export const goodCard = (origin = "https://weather.test") => ({
  $schema: "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
  ...serverInfo(),
  description: "Tomorrow's weather.",
  websiteUrl: "https://weather.test/about",
  repository: { url: "https://code.test/weather", source: "git", subfolder: "server" },
  icons: [{ src: "https://weather.test/icon.png", sizes: ["48x48"], theme: "light" }],
  remotes: [
    {
      type: "streamable-http",
      url: `${origin}/mcp`,
      supportedProtocolVersions: ["2025-06-18", "2025-11-25", "2026-07-28"],
      headers: [
        {
          name: "Authorization",
          value: "Bearer {token}",
          isSecret: true,
          variables: { token: { isSecret: true } },
        },
      ],
      variables: { days: { format: "number", default: "3", choices: ["3", "7"] } },
      extensionsInfo: { "test.weather/alerts": {} },
    },
  ],
  _meta: { "test.weather/build": 12 },
});

export const goodAgent = () => ({
  name: "Forecaster",
  description: "Answers questions about the weather.",
  version: "2.0.0",
  capabilities: {},
  supportedInterfaces: [
    { url: "https://weather.test/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" },
  ],
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "rain", name: "Rain", description: "Says whether it will rain.", tags: ["rain"] }],
  provider: { organization: "Weather", url: "https://weather.test" },
});

export const nestedCatalog = (entries = []) => ({ specVersion: "0.9", entries });

export const goodCatalog = (origin = "https://weather.test") => ({
  specVersion: "0.9",
  host: { displayName: "Weather", logoUrl: "data:image/png;base64,AA==" },
  entries: [
    {
      identifier: "urn:air:weather.test:forecast:mcp",
      type: CARD_TYPE,
      url: `${origin}/mcp/server-card`,
    },
    {
      identifier: "urn:air:weather.test:notes",
      type: "text/markdown",
      url: "https://files.test/notes.md",
      version: "1.0.0",
      updatedAt: "2026-03-01T12:00:00Z",
      extensions: {
        "https://ai-catalog.org/extensions/policy-urls": {
          privacyPolicyUrl: "https://weather.test/privacy",
        },
      },
      publisher: { identifier: SIGNER, displayName: "Weather" },
      digest: digestOf(NOTES),
      trustManifests: [
        {
          contributor: SIGNER,
          trustSchema: { identifier: "urn:trust:basic", version: "1" },
          attestations: [{ type: "audit", uri: "https://weather.test/audit" }],
          provenance: [{ relation: "derivedFrom", sourceId: "urn:air:weather.test:draft" }],
        },
      ],
    },
    {
      identifier: "urn:air:weather.test:units",
      type: "application/json",
      data: { wind: "m/s", rain: "mm" },
      digest: digestOf('{"rain":"mm","wind":"m/s"}'),
    },
    { identifier: "urn:air:weather.test:archive", type: CATALOG_TYPE, data: nestedCatalog() },
  ],
});

const unsigned = () => ({
  signer: SIGNER,
  profile: "did-web-v1",
  issuedAt: "2025-01-01T00:00:00Z",
  expiresAt: "2999-01-01T00:00:00Z",
});

/** A level 3 catalog, which `signAll` completes. */
export function catalogToSign() {
  const { identifier, type, url, digest } = goodCatalog().entries[1];
  const manifest = {
    contributor: SIGNER,
    subject: { identifier, type, digest },
    signature: unsigned(),
  };
  return {
    ...goodCatalog(),
    entries: [{ identifier, type, url, digest, trustManifests: [manifest] }],
    signature: unsigned(),
  };
}

const keys = await generateKeyPair("ES256");
const publicKeyJwk = await exportJWK(keys.publicKey);

export const didDocument = () => ({
  id: SIGNER,
  verificationMethod: [
    { id: `${SIGNER}#one`, type: "JsonWebKey", controller: SIGNER, publicKeyJwk },
  ],
  assertionMethod: ["#one"],
});

/** Signs with a JOSE library, which the checker does not use. `header` changes the root's. */
export async function signAll(catalog, header = {}, payloadOf = (part) => part) {
  const sign = async (part, extra) => {
    if (!part.signature || part.signature.jws) return;
    const jws = await new FlattenedSign(Buffer.from(canonicalize(payloadOf(part))))
      .setProtectedHeader({ alg: "ES256", kid: `${SIGNER}#one`, ...extra })
      .sign(keys.privateKey);
    part.signature.jws = `${jws.protected}..${jws.signature}`;
  };
  for (const manifest of catalog.entries.flatMap((entry) => entry.trustManifests ?? []))
    await sign(manifest, { typ: "ai-catalog-trust-manifest+jws" });
  await sign(catalog, { typ: "ai-catalog+jws", ...header });
}
