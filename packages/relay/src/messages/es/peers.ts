import type { peers as english } from "../en/peers.js";

export const peers: typeof english = {};
