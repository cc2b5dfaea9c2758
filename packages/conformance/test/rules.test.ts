import { describe, expect, test } from "vitest";
import { checkCommand, rules } from "../src/index.js";
import { askedCases } from "./cases/asked.js";
import { authorizationCases } from "./cases/authorization.js";
import { cardCases } from "./cases/cards.js";
import { catalogCases } from "./cases/catalogs.js";
import { protocolCases, stdioCases } from "./cases/protocol.js";
import { scripted } from "./mock/programs.js";
import { checkWorld, goodWorld, idsWith, resultFor } from "./mock/world.js";

const cases = {
  ...cardCases,
  ...catalogCases,
  ...protocolCases,
  ...authorizationCases,
  ...askedCases,
};

function expectPass(report, id) {
  expect(report.results.filter(({ status }) => !["pass", "skip"].includes(status))).toEqual([]);
  const { status, advisory, evidence } = resultFor(report, id);
  expect(advisory ? evidence[0].status : status).toBe("pass");
}

function expectTrip(report, id, { also = [], breach } = {}) {
  const { level, heuristic, advisory, evidence } = resultFor(report, id);
  const tripped = advisory ? also : [id, ...also];
  expect(idsWith(report, "fail", "warn", "error").sort()).toEqual(tripped.sort());
  const due = level === "MUST" && !heuristic ? "fail" : "warn";
  expect(evidence[0].status).toBe(breach ?? (advisory ? "note" : due));
}

test("each of the 160 rules has a case, which pins its id", () => {
  const ids = rules.map(({ id }) => id);
  expect(Object.keys({ ...cases, ...stdioCases }).sort()).toEqual(ids.toSorted());
  expect(ids).toHaveLength(160);
});

let plainReport;

describe.each(Object.entries(cases))("%s", (id, entry) => {
  const { given, origin, fault, options } = entry.fault ? entry : { fault: entry };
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
    expectTrip(await checkWorld(broken, options), id, entry);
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
