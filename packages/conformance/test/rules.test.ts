import { describe, expect, test } from "vitest";
import { checkCommand, rules } from "../src/index.js";
import { cardCases } from "./cases/cards.js";
import { catalogCases } from "./cases/catalogs.js";
import { protocolCases, stdioCases } from "./cases/protocol.js";
import { scripted } from "./mock/programs.js";
import { checkWorld, goodWorld, idsWith, resultFor } from "./mock/world.js";

const cases = { ...cardCases, ...catalogCases, ...protocolCases };

function expectPass(report, id) {
  expect(report.results.filter(({ status }) => !["pass", "skip"].includes(status))).toEqual([]);
  expect(resultFor(report, id).status).toBe("pass");
}

function expectTrip(report, id, also = []) {
  const { level, heuristic, status } = resultFor(report, id);
  expect(idsWith(report, "fail", "warn", "error").sort()).toEqual([id, ...also].sort());
  expect(status).toBe(level === "MUST" && !heuristic ? "fail" : "warn");
}

test("each of the 140 rules has a case, which pins its id", () => {
  const ids = rules.map(({ id }) => id);
  expect(Object.keys({ ...cases, ...stdioCases }).sort()).toEqual(ids.toSorted());
  expect(ids).toHaveLength(140);
});

let plainReport;

describe.each(Object.entries(cases))("%s", (id, entry) => {
  const { given, origin, fault, also, options } = entry.fault ? entry : { fault: entry };
  const world = () => {
    const made = goodWorld(origin);
    given?.(made);
    return made;
  };

  test("passes", async () => {
    plainReport ??= await checkWorld(goodWorld());
    expectPass(given || origin ? await checkWorld(world()) : plainReport, id);
  });

  test("trips on its fault, and nothing else does", async () => {
    const broken = world();
    fault(broken);
    expectTrip(await checkWorld(broken, options), id, also);
  });
});

describe.each(Object.entries(stdioCases))("%s", (id, fault) => {
  test("passes", async () => {
    expectPass(await checkCommand(scripted(), { timeoutMs: 60_000 }), id);
  });

  test("trips on its fault, and nothing else does", async () => {
    // A server that lingers is waited for for half the timeout.
    expectTrip(
      await checkCommand(scripted(fault), { timeoutMs: fault === "linger" ? 16_000 : 60_000 }),
      id,
    );
  });
});
