import type { Db } from "../storage/schema.js";
import type { OAuthTables } from "../storage/tables/oauth.js";
import type { Step } from "./revocations.js";
import type { Fate } from "./tables.js";

export const OAUTH_FATES = {} as const satisfies Record<keyof OAuthTables, Fate>;

export type OAuthStanding = Record<never, never>;

export const oauthStandingIn = async (_db: Db): Promise<OAuthStanding> => ({});

export const OAUTH_STEPS = {} satisfies Record<string, Step>;
