import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { FactSearch } from "../src/memory/fact-search.js";
import { MODEL_PATH } from "../src/search/model-location.js";
import { connected, fafm, idsIn, project } from "./server.js";

const facts = Object.entries({
  f1: "We store orders in PostgreSQL",
  f2: "Do not add lodash; we do without it when we can",
  f3: "A new version ships every second Tuesday",
  f4: "v1.1.6 broke the login page",
  f5: "v1.6.1 needs 1 retry and 6 workers, as v1.1.60 does",
  f6: "The proxy is at 10.0.4.17, run by ana@example.com",
  f7: "The printer is at 10.4.0.17, run by bo@example.com",
  f8: "Set MAX_RETRIES in the deploy script, beside all of the other settings for a rollout",
  f9: "Max retries: three",
  f10: "Never write `any` in TypeScript",
  f11: "Employees may take thirty days of vacation a year",
  f12: "Las facturas se guardan en la carpeta de cada cliente",
  f13: "发布前必须运行全部检查",
}).map(([id, text]) => ({ id, text }));
const files = { "project.fafm": fafm(...facts) };
const BY_MEANING = "how much holiday do staff get?";

describe("recall", () => {
  const found = async (query) =>
    idsIn((await (await project(files)).call("recall", { query })).text);

  it.each([
    ["Which database do we use?", "f1"],
    ["when do we release?", "f3"],
    [BY_MEANING, "f11"],
    ["MAX_RETRIES", "f8"],
    ["what is MAX_RETRIES?", "f8"],
    ["can I use `any`?", "f10"],
  ])("%j finds %s first", async (query, id) => {
    expect((await found(query))[0]).toBe(id);
  });

  it.each([
    ["v1.1.6", ["f4"]],
    ["1.1.6", ["f4"]],
    ["v1.6", ["f5"]],
    ["v6.1.1", []],
    ["10.0.4.17", ["f6"]],
    ["bo@example.com", ["f7"]],
    ["any", ["f10"]],
    ["¿dónde están las facturas?", ["f12"]],
    ["发布", ["f13"]],
    ["when do we?", []],
    ["the", []],
    ["What is the capital of Australia?", []],
    ["which font do we use?", []],
    ["¿cuál es la capital de Australia?", []],
  ])("%j finds only %j", async (query, ids) => {
    expect(await found(query)).toEqual(ids);
  });

  it("gives common words no weight", async () => {
    expect(await found("when do we release?")).not.toContain("f2");
  });
});

describe("a prompt", () => {
  const bearing = async (prompt) =>
    (await new FactSearch().relevantTo(facts, prompt)).map(({ id }) => id);
  const chat = "I had a long day, and I keep thinking about what you said before. ".repeat(400);

  it.each([
    ["Which database do we use?", ["f1"]],
    ["Could you debounce the search box? Maybe lodash has something for that.", ["f2"]],
    ["I can't reach 10.0.4.17 from here", ["f6"]],
    ["thanks, now add a comment and write it in a new file", []],
    ["continue", []],
    ["", []],
  ])("%j brings %j", async (prompt, ids) => {
    expect(await bearing(prompt)).toEqual(ids);
  });

  it("is read at its end when it is long", async () => {
    expect(await bearing(chat)).toEqual([]);
    expect(await bearing(`${chat}Anyway, add lodash.`)).toEqual(["f2"]);
  });
});

describe.each([
  ["packages/context-card", []],
  ["apps/cli", ["serve", "context-card"]],
])("a lone copy of %s", (folder, args) => {
  const copy = () => {
    const to = tempFolder();
    for (const name of ["dist", "package.json"]) {
      const from = fileURLToPath(new URL(`../../../${folder}/${name}`, import.meta.url));
      cpSync(from, join(to, name), { recursive: true });
    }
    return to;
  };
  const recall = async (to, query) => {
    const { call } = await connected({
      script: join(to, "dist/bin.js"),
      args,
      cwd: tempFolder(files),
    });
    return idsIn((await call("recall", { query })).text);
  };

  it("has the model and its licence, and searches by words if it loses the model", async () => {
    const to = copy();
    expect(readFileSync(join(to, "dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
      /model-embeddings-en@.*Apache-2.0/,
    );
    expect((await recall(to, BY_MEANING))[0]).toBe("f11");
    rmSync(join(to, MODEL_PATH));
    expect(await recall(to, "where are orders stored?")).toEqual(["f1"]);
  });
});

it("has the model in the built library too", async () => {
  const { contextCard } = await import("../dist/index.js");
  const { call } = await connected(contextCard({ root: tempFolder(files) }));
  expect(idsIn((await call("recall", { query: BY_MEANING })).text)[0]).toBe("f11");
});
