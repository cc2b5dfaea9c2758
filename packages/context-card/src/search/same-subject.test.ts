import { expect, it } from "vitest";
import { haveSameSubject } from "./same-subject.js";

const eitherWay = (one, other) => [haveSameSubject(one, other), haveSameSubject(other, one)];

it.each([
  ["Minimum supported Node is 22.11", "Minimum supported Node is 24"],
  ["We store orders in PostgreSQL", "We store orders in MySQL"],
  ["Use npm for installs", "Use pnpm for installs"],
  ["Use Node 22 for all builds", "Use Node 24 for all builds"],
  ["The linter is ESLint", "The linter is Biome"],
  ["The default branch is master", "The default branch is called trunk since May"],
  ["Releases go out on Tuesdays", "Releases go out on Thursdays"],
  ["Sessions expire after 30 minutes", "Sessions expire after 60 minutes"],
  ["最低支持的版本是 22", "最低支持的版本是 24"],
])("%j may be overruled by %j", (one, other) => {
  expect(eitherWay(one, other)).toEqual([true, true]);
});

it.each([
  ["Minimum supported Node is 24", "Minimum supported Python is 3.12"],
  ["The staging URL is https://s.example.com", "The production URL is https://p.example.com"],
  ["We store orders in PostgreSQL", "We store images in S3"],
  ["Do not add lodash", "Do not add moment"],
  ["Worker 7 listens on port 8007", "Worker 8 listens on port 8008"],
  ["We do not use it on Fridays", "We do not use it in tests"],
  ["3000", "4000"],
])("%j stands beside %j", (one, other) => {
  expect(eitherWay(one, other)).toEqual([false, false]);
});
