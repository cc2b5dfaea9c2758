// What the document rules are tested on.
import { isObject } from "@mcp-cards/core";
import type { Document, Evidence, Kind } from "../../evidence/evidence.js";
import { entriesOf, isFutureCatalog, KIND_NAMES } from "../../evidence/kinds.js";
import type { JsonNode } from "../../json/node.js";
import { iJsonFaults } from "../../json/parse.js";
import { memoize } from "../../memoize.js";
import {
  broken,
  faultsOrPass,
  type Observation,
  type Observed,
  required,
  skip,
  unknown,
} from "./rule.js";

type Subjects<Subject> = (evidence: Evidence) => (Subject | Observation)[];

export const documentsOf =
  (kind: Kind): Subjects<Document> =>
  ({ documents, absent }) => {
    const found = documents.filter((document) => document.kind === kind);
    if (found.length > 0) return found;
    const { reason = `There is no ${KIND_NAMES[kind]}.`, failed } = absent[kind] ?? {};
    return [failed ? unknown(reason) : skip(reason)];
  };

/** Replaces each subject with those that `next` finds in it. */
export const flatMapSubjects =
  <From extends object, To>(subjects: Subjects<From>, next: (from: From) => (To | Observation)[]) =>
  (evidence: Evidence): (To | Observation)[] =>
    subjects(evidence).flatMap((one) => ("outcome" in one ? [one] : next(one)));

export const objectsOf = (kind: Kind): Subjects<Document> =>
  flatMapSubjects(documentsOf(kind), (document) => [
    isObject(document.root.value) ? document : skip("The document is not a JSON object."),
  ]);

export const catalogs: Subjects<Document> = flatMapSubjects(objectsOf("catalog"), (catalog) => [
  isFutureCatalog(catalog.root) ? skip("The catalog is of a later major version.") : catalog,
]);

export interface Entry {
  where: string;
  catalog: Document;
  entry: JsonNode;
}

export const entries: Subjects<Entry> = flatMapSubjects(catalogs, (catalog) =>
  entriesOf(catalog.root).map((entry) => ({ where: catalog.where, catalog, entry })),
);

export const isJsonObject = ({ invalid, root }: Document): Observation =>
  invalid ? broken(`The document cannot be read: ${invalid}.`) : required(root, isObject);

const faultsIn = memoize(({ text }: Document["source"]) => iJsonFaults(text).slice(0, 200));

/** Whether a part of the document is I-JSON, judged on the text, where repeated keys still show. */
export function isIJson(document: Document, { path }: JsonNode): Observed {
  const inside = faultsIn(document.source).filter(
    (one) => !path || (one.path.startsWith(path) && /^$|^[.[]/.test(one.path.slice(path.length))),
  );
  return faultsOrPass(
    inside.map((one) => broken(`${one.path} ${one.fault}.`)),
    `${path || "The catalog"} is I-JSON.`,
  );
}
