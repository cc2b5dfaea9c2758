import type { notices as english } from "../en/notices.js";

export const notices: typeof english = {};
