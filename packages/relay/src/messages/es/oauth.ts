import type { oauth as english } from "../en/oauth.js";

export const oauth: typeof english = {};
