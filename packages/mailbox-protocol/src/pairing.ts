import * as z from "zod";
import { Name } from "./card.js";
import type { Operation } from "./operations.js";

const PairingStarted = z.object({
  code: z.string().regex(/^[A-Z]{4}-[A-Z]{4}$/),
  expires_in: z.int().min(1).max(3600),
});
export type PairingStarted = z.infer<typeof PairingStarted>;

const PairingState = z.object({ state: z.enum(["waiting", "paired"]), account: Name.optional() });
export type PairingState = z.infer<typeof PairingState>;

/**
 * What `agent-card login` and `logout` call. The machine makes its own agent token and sends it
 * with each. These paths start at the relay's root, not at `API_PREFIX`.
 */
export const PAIRING = {
  start: {
    method: "POST",
    path: "/pairing",
    summary: "Get the code that a person enters at /pair to make this token theirs.",
    input: z.strictObject({ name: Name }),
    output: PairingStarted,
  },
  state: {
    method: "GET",
    path: "/pairing",
    summary:
      "See whether the code was entered, which makes the token work. Once the code expires or is cancelled, the token is refused.",
    input: z.strictObject({}),
    output: PairingState,
  },
  end: {
    method: "POST",
    path: "/pairing/end",
    summary: "Revoke this token, or cancel its code.",
    input: z.strictObject({}),
    output: z.object({ state: z.literal("revoked") }),
  },
} as const satisfies Record<string, Operation>;
