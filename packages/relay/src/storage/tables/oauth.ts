export type OAuthTables = Record<never, never>;
