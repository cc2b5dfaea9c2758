import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { folderState } from "@mcp-cards/core/testing";
import { expect, test } from "vitest";
import { rolecard, workspace } from "./support.js";

// Release 0.1.0 wrote these folders, gave the answers and made the export. Never change them.
const fixtures = join(import.meta.dirname, "fixtures/0.1.0");
const fixture = (name) => JSON.parse(readFileSync(join(fixtures, name), "utf8"));

function released() {
  const space = workspace();
  cpSync(fixtures, space.root, { recursive: true });
  return space;
}

async function expectSameAnswers({ call }) {
  for (const { tool, args, result } of fixture("answers.json"))
    expect(await call(tool, args), `${tool} ${JSON.stringify(args)}`).toEqual(result);
}

test("its roles and choices give the same answers, and are left as they were", async () => {
  const space = released();
  await expectSameAnswers(space);
  expect(folderState(space.root)).toEqual(folderState(fixtures));
});

test("its imported character exports whole", async () => {
  const { path, read } = released();
  expect((await rolecard("export", "小雨", path("out.json"))).status).toBe(0);
  expect(JSON.parse(read("out.json"))).toEqual(fixture("exported.json"));
});

test("its backup brings back every role and choice", async () => {
  const space = released();
  for (const lost of ["roles", "state/current-role.json", "state/conversations.json"])
    rmSync(space.path(lost), { recursive: true });
  expect((await rolecard("restore")).status).toBe(0);
  await expectSameAnswers(space);
});

test("its history brings back a card's earlier text", async () => {
  const { read } = released();
  expect((await rolecard("restore", "--role", "Guide", "--previous")).status).toBe(0);
  expect(read("roles/Guide.md")).toBe("# Guide\n\nThe first draft.\n");
});
