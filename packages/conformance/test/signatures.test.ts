import { expect, test } from "vitest";
import { catalogToSign } from "./mock/documents.js";
import { checkWorld, goodWorld, resultFor, troubles } from "./mock/world.js";

const signedWorld = (changes = {}) =>
  Object.assign(goodWorld(), { catalog: catalogToSign(), signs: true }, changes);
const levelOf = ({ documents }) => documents.find(({ kind }) => kind === "catalog").level;

test("a signature that leaves its own signer and dates unsigned does not verify", async () => {
  const world = signedWorld({ payloadOf: ({ signature, ...content }) => content });
  expect(troubles(await checkWorld(world))).toEqual(["signature/verifies"]);
});

test("additionalSignatures is no part of what is signed", async () => {
  const world = signedWorld();
  world.afterSigning = () => Object.assign(world.catalog, { additionalSignatures: [] });
  expect(troubles(await checkWorld(world))).toEqual(["catalog/reserved-member"]);
});

test.each([
  [{ controller: "did:web:other.test" }, {}, "not controlled"],
  [{}, { d: "AA" }, "private key"],
  [{}, { use: "enc" }, "does not allow"],
  [{}, { key_ops: ["sign"] }, "does not allow"],
])("a key with %j %j is refused", async (inMethod, inKey, reason) => {
  const world = signedWorld();
  const [method] = world.did.verificationMethod;
  Object.assign(method, inMethod, { publicKeyJwk: { ...method.publicKeyJwk, ...inKey } });
  expect(resultFor(await checkWorld(world), "signature/verifies").message).toContain(reason);
});

test("a catalog that only an assessor has signed is sound, at level 2", async () => {
  expect(levelOf(await checkWorld(signedWorld()))).toBe(3);
  const world = signedWorld();
  const [entry] = world.catalog.entries;
  entry.identifier = "urn:air:other.test:notes";
  entry.trustManifests[0].subject.identifier = entry.identifier;
  const report = await checkWorld(world);
  expect([troubles(report), levelOf(report)]).toEqual([[], 2]);
});

test("someone else's extension of a like name is not taken for the Policy URLs", async () => {
  const world = goodWorld();
  world.catalog.entries[1].extensions = { "https://my-ai-catalog.test/policy-urls": "none" };
  expect(troubles(await checkWorld(world))).toEqual([]);
});
