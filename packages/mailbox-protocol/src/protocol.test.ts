import fc from "fast-check";
import { expect, it } from "vitest";
import {
  CardContent,
  dueTime,
  hideTokens,
  isTooLarge,
  nameKey,
  newToken,
  tokenKind,
} from "./index.js";

it.each(["address", "agent"])("knows an %s token only when it is whole and alone", (kind) => {
  const token = newToken(kind);
  expect(tokenKind(token)).toBe(kind);
  for (const near of [token.slice(0, -6), `${token}\n`, ` ${token}`, `${token};`, `${token}é`])
    expect(tokenKind(near)).toBeUndefined();
  fc.assert(
    fc.property(fc.string(), fc.string(), (before, after) => {
      expect(hideTokens(before + token + after)).not.toContain(token.slice(-20));
    }),
  );
});

it("keeps any text exactly, or refuses it for a NUL or invalid Unicode", () => {
  const unit = fc.constantFrom("a", " ", "\r", "\n", "\0", "\ud83d", "\ude00", "漢", "\u202e");
  fc.assert(
    fc.property(fc.string({ unit }), (context) => {
      const card = { title: "t", body: "b", context };
      const isText = Buffer.from(context).toString() === context && !context.includes("\0");
      expect(CardContent.safeParse(card).data).toEqual(isText ? card : undefined);
    }),
  );
});

it("measures a card in bytes", () => {
  const frame = JSON.stringify({ title: "t", body: "" }).length;
  const cardOf = (end) => ({ title: "t", body: "x".repeat(2 ** 20 - frame - 1) + end });
  expect([isTooLarge(cardOf("e")), isTooLarge(cardOf("é"))]).toEqual([false, true]);
});

it("lets a date last its whole day in every zone, and takes no time without a zone", () => {
  const dayIn = (timeZone, ms) => new Date(ms).toLocaleDateString("sv", { timeZone });
  const end = dueTime("2027-01-31");
  expect(dayIn("Etc/GMT+12", end)).toBe("2027-01-31");
  for (const zone of ["Etc/GMT+12", "Pacific/Honolulu", "America/Los_Angeles", "Asia/Tokyo"])
    expect(dayIn(zone, end + 1)).toBe("2027-02-01");
  expect(dueTime("2027-01-31T17:00:00+02:00")).toBe(Date.UTC(2027, 0, 31, 15));
  const longest = { title: "t", body: "b", due: "2027-01-31T17:00:00.123456789+02:00" };
  expect(CardContent.parse(longest)).toEqual(longest);
  for (const due of ["2027-01-31T17:00:00", "01/02/2027", "tomorrow"])
    expect(CardContent.safeParse({ title: "t", body: "b", due }).success).toBe(false);
});

it("normalises only the start of an endless name", () => {
  expect(nameKey(`a${"\u0301\u0323".repeat(5000)}`).length).toBeLessThanOrEqual(1000);
});
