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
    /** It stays past this for as long as it has a connection. */
    expires_at: number;
  };
  /** A person's consent, until the host redeems it, and for a day after that. */
  oauth_codes: {
    hash: string;
    account_id: string;
    /** Of the sign-in that consented. The code ends with it. */
    session_hash: string;
    /** Of the authorization request, so that a stale tab can be told what came of it. */
    request_hash: string;
    client_id: string;
    redirect_uri: string;
    challenge: string;
    /** These two are for the grant. */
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
    /** Of the beginning that all tokens of the chain share. */
    family_hash: string;
    refresh_hash: string;
    /** The token that the current one replaced, and what the current one was derived from it with. */
    previous_hash: string | null;
    salt: string | null;
    rotated_at: number;
  };
  oauth_access_tokens: { hash: string; grant_id: string; expires_at: number };
}
