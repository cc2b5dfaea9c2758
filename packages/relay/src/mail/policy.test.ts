import fc from "fast-check";
import { expect, it } from "vitest";
import { decideSend } from "./policy.js";

const facts = fc.record({
  route: fc.record({
    isReply: fc.boolean(),
    isOpen: fc.boolean(),
    blockedBy: fc.constantFrom(undefined, "sender", "recipient"),
  }),
  grant: fc.record({
    setting: fc.constantFrom("standard", "confirmed", "web"),
    marked_at: fc.constantFrom(null, 1),
  }),
  confirmation: fc.constantFrom(undefined, "approved", "unanswered"),
});

it("delivers an agent's card only along an open way, with approval or a clean standard grant", () => {
  fc.assert(
    fc.property(facts, (given) => {
      const { route, grant, confirmation } = given;
      const isClean = grant.setting === "standard" && !grant.marked_at && !confirmation;
      const mayGo = isClean || (confirmation === "approved" && grant.setting !== "web");
      expect(decideSend(given).action).toBe(
        !route.isOpen || route.blockedBy ? "refuse" : mayGo ? "deliver" : "hold",
      );
    }),
    { numRuns: 500 },
  );
});

it("tells someone who is blocked no more than that the address is closed", () => {
  const decide = (route) => decideSend({ route: { isReply: false, isOpen: true, ...route } });
  expect(decide({ blockedBy: "recipient" })).toEqual(decide({ isOpen: false }));
  expect(decide({ blockedBy: "sender" }).code).toBe("recipient_blocked");
});
