import { isDeepStrictEqual } from "node:util";
import type { Evidence } from "../evidence/evidence.js";
import { offerOf, toolName } from "../evidence/offer.js";
import { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { breakingChanges, withoutWording } from "../snapshot/breaking.js";
import { describeChange, wordingOf } from "../snapshot/wording.js";
import { serverOn } from "./toolkit/exchanges.js";
import {
  broken,
  faultsOrPass,
  note,
  type Observation,
  rulesOver,
  skip,
  unknown,
} from "./toolkit/rule.js";

const clause = "The snapshot that the check was given";
const UPDATE = "save a new snapshot with `--update-snapshot`";

interface Comparison {
  where?: string;
  instructions: [string | undefined, string | undefined];
  kept: { name: string; before: JsonNode; after: JsonNode }[];
  gone: JsonNode[];
  added: JsonNode[];
}

function comparison(evidence: Evidence): (Comparison | Observation)[] {
  const snapshot = evidence.extraChecks?.snapshot;
  if (!snapshot) return [skip("No snapshot was given.")];
  const server = serverOn(evidence);
  if ("outcome" in server) return [unknown("No server was found to compare with the snapshot.")];
  const offer = offerOf(server);
  if (!offer) return [unknown(server.unreachable ?? "The server's tools could not all be listed.")];
  const byName = (tools: unknown[]): Map<string, JsonNode> =>
    new Map(tools.map((tool) => [toolName(new JsonNode(tool)), new JsonNode(tool)]));
  const [had, has] = [byName(snapshot.tools), byName(offer.tools.map(({ value }) => value))];
  const kept = [...had].flatMap(([name, before]) => {
    const after = has.get(name);
    return after ? { name: quote(name), before, after } : [];
  });
  const gone = [...had.values()].filter((tool) => !has.has(toolName(tool)));
  const added = [...has.values()].filter((tool) => !had.has(toolName(tool)));
  return [{ instructions: [snapshot.instructions, offer.instructions], kept, gone, added }];
}

function breaksIn(before: JsonNode, after: JsonNode, side: "input" | "output"): string[] {
  const [old, current] = [before.get(`${side}Schema`), after.get(`${side}Schema`)];
  if (!old.present) return [];
  return current.present
    ? breakingChanges(old.value, current.value, side)
    : [`the ${side}Schema is gone`];
}

const SIDES = ["input", "output"] as const;

export const snapshotRules = rulesOver(comparison, [
  {
    id: "snapshot/breaking",
    level: "MUST",
    inferred: true,
    clause,
    requires: "Every tool is still there, takes what it took, and gives what it promised.",
    fix: `Keep the old form beside the new one, or if the break is meant, ${UPDATE}.`,
    test: ({ gone, kept }) =>
      faultsOrPass(
        [
          gone.map((tool) => broken(`The tool ${quote(toolName(tool))} is gone.`)),
          kept.map(({ name, before, after }) =>
            SIDES.flatMap((side) => breaksIn(before, after, side)).map((change) =>
              broken(`In ${name}, ${change}.`),
            ),
          ),
        ],
        "No change breaks a caller.",
      ),
  },
  {
    id: "snapshot/wording",
    level: "SHOULD",
    inferred: true,
    clause,
    requires: "Instructions, descriptions, titles, defaults and hints read as they did.",
    fix: `Read the new text, which a model will follow. If it is sound, ${UPDATE}.`,
    test: ({ instructions: [old, current], kept }) =>
      faultsOrPass(
        [
          old !== current && broken(`The instructions' text ${describeChange(old, current)}.`),
          kept.map(({ name, before, after }) => {
            const [had, has] = [wordingOf(before), wordingOf(after)];
            return [...new Set([...had.keys(), ...has.keys()])].map(
              (path) =>
                had.get(path) !== has.get(path) &&
                broken(`In ${name}, ${path} ${describeChange(had.get(path), has.get(path))}.`),
            );
          }),
        ],
        "The wording is unchanged.",
      ),
  },
  {
    id: "snapshot/additions",
    level: "SHOULD",
    inferred: true,
    clause,
    requires: "There is no new tool. A change of schema that breaks nobody is a note.",
    fix: `Read what is new. If it is sound, ${UPDATE}.`,
    test: ({ added, kept }) =>
      faultsOrPass(
        [
          added.map((tool) => {
            const description = tool.get("description").text ?? "";
            return broken(
              `The tool ${quote(toolName(tool))} ${describeChange(undefined, description)}.`,
            );
          }),
          kept.map(({ name, before, after }) =>
            SIDES.map((side) => {
              const [old, current] = [before, after].map((tool) =>
                withoutWording(tool.get(`${side}Schema`).value),
              );
              return (
                !isDeepStrictEqual(old, current) &&
                breaksIn(before, after, side).length === 0 &&
                note(`The ${side}Schema of ${name} has changed, and breaks no caller.`)
              );
            }),
          ),
        ],
        "Nothing was added.",
      ),
  },
]);
