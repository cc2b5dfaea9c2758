import { type Document, type Evidence, type Link, noEvidence } from "../evidence/evidence.js";
import { entriesOf, isSigned, KIND_NAMES, kindOfType, MEDIA_TYPES } from "../evidence/kinds.js";
import { quote } from "../json/quote.js";
import { memoize } from "../memoize.js";
import { isSuccess, mediaTypeOf } from "../network/request.js";
import { a2aRules } from "./a2a.js";
import { cardRules } from "./card.js";
import { cardRemoteRules } from "./card-remotes.js";
import { catalogRules } from "./catalog.js";
import { entryRules, parseDigest } from "./entry.js";
import { signatureRules } from "./signature.js";
import { documentsOf } from "./toolkit/documents.js";
import { headerOf } from "./toolkit/headers.js";
import {
  broken,
  describe,
  faultsOrPass,
  type Observation,
  type Observed,
  required,
  rulesOver,
  skip,
  unknown,
  verdict,
} from "./toolkit/rule.js";
import { aiCatalog, cardDiscovery } from "./toolkit/sources.js";
import { trustRules } from "./trust.js";

function links(evidence: Evidence): (Link | Observation)[] {
  const noCatalog = documentsOf("catalog")(evidence).filter((one) => "outcome" in one);
  return [
    ...noCatalog,
    ...evidence.links.map((link) => (link.unfollowed ? skip(link.unfollowed) : link)),
  ];
}

const fetchFailure = ({ entry, reply }: Link): Observed =>
  Boolean(reply?.failure) && unknown(`${describe(entry.get("url"))}: ${reply?.failure}.`);

const documentRules = [
  cardRules,
  cardRemoteRules,
  catalogRules,
  entryRules,
  trustRules,
  signatureRules,
  a2aRules,
]
  .flat()
  .filter(({ level, heuristic }) => level === "MUST" && !heuristic);

// Many entries may link to one artifact.
const failuresByArtifact = new WeakMap<Document, string[]>();

function failuresOf(artifact: Document, { didDocuments }: Evidence): string[] {
  const alone = { ...noEvidence(), documents: [artifact], didDocuments };
  const failures =
    failuresByArtifact.get(artifact) ??
    documentRules
      .filter((rule) => rule.test(alone).some(({ outcome }) => outcome === "broken"))
      .map(({ id }) => id);
  failuresByArtifact.set(artifact, failures);
  return failures;
}

const repeatedIn = memoize(({ root }: Document) => {
  const [seen, repeated] = [new Set<unknown>(), new Set<unknown>()];
  for (const { value } of entriesOf(root).map((entry) => entry.get("identifier")))
    (seen.has(value) ? repeated : seen).add(value);
  return repeated;
});

function repeats({ catalog, entry, artifact }: Link): Observed {
  if (!artifact || artifact.kind === "catalog") return undefined;
  const own = {
    displayName: artifact.kind === "card" ? "title" : "name",
    description: "description",
    version: "version",
  };
  const needsVersion = (): boolean =>
    isSigned(entry) || repeatedIn(catalog).has(entry.get("identifier").value);
  const faults = Object.entries(own).map(([key, theirs]) => {
    const { present, value, path } = entry.get(key);
    const repeated = present && value === artifact.root.get(theirs).value;
    return (
      repeated &&
      !(key === "version" && needsVersion()) &&
      broken(`${path} repeats the artifact's ${theirs}.`)
    );
  });
  return faultsOrPass(faults, `${entry.path} repeats nothing.`);
}

const clause = aiCatalog("Catalog Entry");

export const linkRules = [
  ...rulesOver(documentsOf("catalog"), [
    {
      id: "link/catalog-media-type",
      level: "SHOULD",
      clause: aiCatalog("Location Independence"),
      requires: "A catalog is served with its own media type.",
      fix: `Send \`Content-Type: ${MEDIA_TYPES.catalog}\`.`,
      test: ({ reply }) =>
        reply &&
        headerOf(reply, "The GET", "Content-Type", (type) => kindOfType(type) === "catalog"),
    },
  ]),
  ...rulesOver(links, [
    {
      id: "link/media-type",
      level: "SHOULD",
      clause,
      requires: "An entry's `url` serves the entry's `type`.",
      fix: "Mend the link, or make its `Content-Type` and the entry's `type` agree.",
      test(link) {
        const type = link.entry.get("type").text;
        const request = `A GET of ${link.entry.get("url").path}, typed ${quote(type)},`;
        if (!link.reply || type === undefined) return undefined;
        return (
          fetchFailure(link) ||
          headerOf(
            link.reply,
            request,
            "Content-Type",
            (served) => mediaTypeOf(served) === mediaTypeOf(type),
          )
        );
      },
    },
    {
      id: "link/card-type",
      level: "MUST",
      clause: cardDiscovery("Server Card Entries"),
      requires: "An entry for a Server Card is typed as one.",
      fix: `Set the entry's \`type\` to \`${MEDIA_TYPES.card}\`.`,
      test: ({ entry, artifact }) =>
        artifact?.kind === "card" &&
        required(entry.get("type"), () => kindOfType(entry.get("type").text) === "card"),
    },
    {
      id: "link/artifact-valid",
      level: "MUST",
      inferred: true,
      clause: cardDiscovery("Server Card Entries"),
      requires: "The cards and catalogs that a catalog lists are valid themselves.",
      fix: "Mend the artifact. Its own rules say how, elsewhere in the report.",
      test(link, evidence) {
        const { entry, artifact } = link;
        const typed = kindOfType(entry.get("type").text);
        if (!artifact) return typed && fetchFailure(link);
        if (typed && typed !== artifact.kind)
          return broken(
            `${entry.path} is typed as ${KIND_NAMES[typed]}, but leads to this kind: ${KIND_NAMES[artifact.kind]}.`,
          );
        const failures = failuresOf(artifact, evidence);
        return verdict(
          failures.length === 0,
          `The ${KIND_NAMES[artifact.kind]} of ${entry.path} fails ${failures.join(", ") || "no rule"}.`,
        );
      },
    },
    {
      id: "link/no-repeats",
      level: "SHOULD",
      clause,
      requires: "An entry does not copy the name, description or version out of its artifact.",
      fix: "Remove the copy, which goes stale. An entry may override a value, and keeps a version that is signed or one of several.",
      test: repeats,
    },
    {
      id: "link/version-match",
      level: "SHOULD",
      clause,
      requires: "An entry and its artifact give the same version.",
      fix: "Update the entry's `version`, or remove it.",
      test({ entry, artifact }) {
        const [listed, own] = [entry.get("version"), artifact?.root.get("version")];
        return (
          listed.present &&
          own?.present &&
          verdict(
            listed.value === own.value,
            `${describe(listed)}, and the artifact's is ${quote(own.value)}.`,
          )
        );
      },
    },
    {
      id: "link/digest-match",
      level: "MUST",
      clause: aiCatalog("Verifying Artifact Integrity"),
      requires: "An entry's `digest` is that of its artifact.",
      fix: "Compute it again, over the bytes as served or over the JCS form of inline `data`.",
      test(link) {
        const { value, path } = link.entry.get("digest");
        const digest = parseDigest(value);
        if (!digest) return undefined;
        if (link.reply && !link.reply.failure && !isSuccess(link.reply))
          return unknown(`The artifact of ${link.entry.path} got HTTP ${link.reply.status}.`);
        const actual = link.digests?.get(digest.algorithm);
        if (!actual)
          return fetchFailure(link) || skip(`No ${digest.algorithm} digest was computed.`);
        return verdict(
          actual === digest.hex,
          `${path} ${actual === digest.hex ? "matches" : "differs from"} the artifact's ${digest.algorithm}:${actual}.`,
        );
      },
    },
  ]),
];
