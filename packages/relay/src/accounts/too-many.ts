import { refusal } from "../errors.js";

export const tooMany = (limit: number, things: string): Error =>
  refusal("too_many", `You have ${limit} ${things}, which is the limit.`, "Revoke one first.");
