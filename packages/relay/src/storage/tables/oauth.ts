export interface OAuthTables {
  /** Hosts that registered themselves. One that is known by its metadata document has no row. */
  oauth_clients: {
    id: string;
    name: string;
    /** A JSON array. */
    redirect_uris: string;
    /** Null for a public client. */
    secret_hash: string | null;
    /** Whether anyone has approved it. */
    is_used: number;
    /** A client that is still connected is kept after this time. */
    expires_at: number;
  };
  /** A person's consent, until the host redeems it, and for a day after that. */
  oauth_codes: {
    hash: string;
    account_id: string;
    /** The hash of the session that consented. The code ends with that session. */
    session_hash: string;
    /** Identifies the authorization request, so that a stale tab can be told its outcome. */
    request_hash: string;
    client_id: string;
    redirect_uri: string;
    challenge: string;
    /** The name and send setting that the grant will get. */
    name: string;
    setting: string;
    /** Set once it is redeemed. */
    grant_id: string | null;
    expires_at: number;
  };
  /** A grant's chain of refresh tokens: see oauth/rotation.ts. */
  oauth_connections: {
    grant_id: string;
    account_id: string;
    client_id: string;
    /** The hash of the prefix that all tokens of the chain share. */
    family_hash: string;
    refresh_hash: string;
    /** The previous token's hash, and the salt with which the current token was derived from it. */
    previous_hash: string | null;
    salt: string | null;
    rotated_at: number;
  };
  oauth_access_tokens: { hash: string; grant_id: string; expires_at: number };
}
