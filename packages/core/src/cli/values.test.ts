import { expect, it } from "vitest";
import { createProgram, repeatable, wholeNumber } from "./index.js";

it("gathers a repeated flag", () => {
  const program = createProgram("p", "A program.", "1").option("--tag <tag>", "", repeatable);
  expect(program.parse(["--tag", "a", "--tag", "b"], { from: "user" }).opts().tag).toEqual([
    "a",
    "b",
  ]);
});

it("takes a whole number within its range, and nothing else", () => {
  expect(["1", "9"].map(wholeNumber(1, 9))).toEqual([1, 9]);
  for (const value of ["0", "10", "", "1.5", "0x2", "-1"])
    expect(() => wholeNumber(1, 9)(value)).toThrow("Give a whole number from 1 to 9.");
  expect(() => wholeNumber(1)("0")).toThrow("Give a whole number of 1 or more.");
});
