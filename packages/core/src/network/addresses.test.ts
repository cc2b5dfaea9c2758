import { expect, it } from "vitest";
import { isInRanges, parseRange } from "./addresses.js";

it.each(["10.0.0.0/24", "10.0.0.1", "::ffff:10.0.0.1", "::ffff:10.0.0.0/120"])(
  "%s holds an IPv4 address in both of its forms",
  (text) => {
    const holds = (address) => isInRanges(address, [parseRange(text)]);
    expect(["10.0.0.1", "::ffff:10.0.0.1", "10.0.1.1"].map(holds)).toEqual([true, true, false]);
  },
);
