const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

export const LIFETIMES_MS = {
  code: 5 * MINUTE_MS,
  /** After a code's own end, so that an old tab still learns what came of its request. */
  codeRecord: DAY_MS,
  accessToken: 60 * MINUTE_MS,
  /** From the last refresh. */
  refreshToken: 90 * DAY_MS,
  /** In which a second refresh with one token gets the same answer as the first. */
  refreshGrace: MINUTE_MS,
  // Hosts keep their client id, and cannot tell from a page in the browser that it has ended.
  unusedClient: 30 * DAY_MS,
  usedClient: 365 * DAY_MS,
  document: { usual: 5 * MINUTE_MS, longest: DAY_MS },
};

export const OAUTH_LIMITS = {
  /** Of an authorization request's query. It travels in a URL and its Referer, which get 16 KiB. */
  requestCharacters: 4096,
  /** Of a registration, a metadata document, or a request for tokens. */
  bodyBytes: 16 * 1024,
  redirectUris: 10,
  uriCharacters: 500,
  unusedClients: 5000,
  registrationsPerMinute: { network: 20, shared: 200 },
  documentsPerMinute: 20,
  cachedDocuments: 200,
  accessTokensPerGrant: 50,
};
