// What a 2026-07-28 server offers, and how it refuses older clients.
import { MODERN_VERSION, type Probe } from "../evidence/evidence.js";
import { LISTS, type Listed } from "../evidence/probes.js";
import { resultOf } from "../evidence/session.js";
import type { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { HTTP_TOKEN } from "../network/request.js";
import {
  itemsOf,
  judgeEach,
  listFailures,
  nameOf,
  pagesOf,
  refuses,
  replyVerdict,
  type ServerInEra,
  sentIn,
  serverPerEra,
  withResults,
} from "./toolkit/exchanges.js";
import { metaKeyLabels } from "./toolkit/formats.js";
import {
  broken,
  describe,
  flatten,
  type Observed,
  pass,
  rulesOver,
  skip,
  verdict,
} from "./toolkit/rule.js";
import { modernMcp } from "./toolkit/sources.js";

const BOTH_ERAS = skip("The server also speaks the legacy era.");

/** Compares the first listing with a later one, when both are whole. */
function compareListings(
  server: ServerInEra,
  what: Listed,
  probe: Probe,
  test: (first: string[], later: string[]) => Observed,
): Observed {
  if (!pagesOf(server, what, probe).length) return undefined;
  const gaps = flatten([listFailures(server, what), listFailures(server, what, probe)]);
  const keys = (of: Probe): string[] =>
    itemsOf(server, what, of).map((item) =>
      quote(item.get(what === "tools" ? "name" : "uri").value),
    );
  return gaps.length > 0 ? gaps : test(keys("list"), keys(probe));
}

function onlyIn(some: string[], others: string[]): string[] {
  const known = new Set(others);
  return some.filter((key) => !known.has(key));
}

const MIRROR = "x-mcp-header";

function mirroredHeadersOf(tool: JsonNode): Observed {
  const schema = tool.get("inputSchema");
  const reachable = new Set<string>();
  const descend = (owner: JsonNode): void => {
    for (const property of owner.get("properties").members()) {
      reachable.add(property.path);
      descend(property);
    }
  };
  descend(schema);
  const names = new Set<string>();
  // A property may itself be called "x-mcp-header", and examples may hold anything.
  const annotated = schema
    .everything()
    .filter(
      (node) =>
        node.get(MIRROR).present &&
        !reachable.has(node.get(MIRROR).path) &&
        !["default", "const"].includes(node.key) &&
        !/\.examples\[/.test(node.path),
    );
  return annotated.map((property) => {
    const { text = "", value } = property.get(MIRROR);
    const types = [property.get("type").value].flat().filter((type) => type !== "null");
    const fault =
      (!HTTP_TOKEN.test(text) && "is not a valid header name") ||
      (names.has(text.toLowerCase()) && "is used twice") ||
      (!reachable.has(property.path) && "is not on a plain property") ||
      (!(
        types.length > 0 &&
        types.every((type) => ["string", "integer", "boolean"].includes(type as string))
      ) &&
        "is not on a string, integer or boolean");
    names.add(text.toLowerCase());
    return verdict(
      !fault,
      `In ${nameOf(tool)}, the ${MIRROR} ${quote(value)} ${fault || "is valid"}.`,
    );
  });
}

export const modernListRules = rulesOver(serverPerEra({ era: "modern" }), [
  {
    id: "modern/cache-hints",
    level: "MUST",
    clause: modernMcp("Caching"),
    requires: "Discovery, lists and reads say for how long, and by whom, they may be cached.",
    fix: 'Add `ttlMs` and `cacheScope` to those results. `0` and `"private"` are always safe.',
    test: (server) =>
      withResults(server).map((exchange) => {
        const result = resultOf(exchange);
        if (exchange.method === "tools/call" || result.get("resultType").value === "input_required")
          return undefined;
        const [ttl, scope] = [result.get("ttlMs"), result.get("cacheScope")];
        const fits =
          Number.isInteger(ttl.value) &&
          Number(ttl.value) >= 0 &&
          ["public", "private"].includes(scope.text ?? "");
        return verdict(
          fits,
          `In the result of ${exchange.sent}, ${describe(ttl)} and ${describe(scope)}.`,
        );
      }),
  },
  {
    id: "modern/cache-pages",
    level: "MUST",
    clause: modernMcp("Caching, Interaction with Pagination"),
    requires: "One list has one `cacheScope` on all its pages.",
    fix: "If any page is private, mark them all `private`.",
    test: (server) =>
      LISTS.map((what) => {
        const scopes = pagesOf(server, what)
          .map(resultOf)
          .filter(({ present }) => present)
          .map((page) => quote(page.get("cacheScope").value));
        const distinct = [...new Set(scopes)];
        return (
          scopes.length > 1 &&
          verdict(
            distinct.length === 1,
            `The ${scopes.length} pages of ${what}/list are ${distinct.join(" and ")}.`,
          )
        );
      }),
  },
  {
    id: "modern/list-stable",
    level: "MUST",
    heuristic: true,
    clause: modernMcp("Tools and Resources, Capabilities"),
    requires: "What is listed does not depend on the connection.",
    fix: "Let lists vary with the caller's credentials only, and not with earlier requests.",
    test: (server) =>
      LISTS.map((what) =>
        compareListings(server, what, "list-elsewhere", (first, later) => {
          const [odd] = [...onlyIn(first, later), ...onlyIn(later, first)];
          return odd
            ? broken(`Only one of two connections listed ${odd}.`)
            : pass(`Two connections listed the same ${what}.`);
        }),
      ),
  },
  {
    id: "modern/list-order",
    level: "SHOULD",
    clause: modernMcp("Tools, Capabilities"),
    requires: "Tools are listed in the same order every time.",
    fix: "Sort them, or keep them in an ordered collection. A changing order defeats prompt caches.",
    test: (server) =>
      compareListings(server, "tools", "list-again", (first, later) => {
        const shared = (some: string[], others: string[]): string =>
          onlyIn(some, onlyIn(some, others)).join();
        const kept = shared(first, later) === shared(later, first);
        return verdict(kept, `A second tools/list came in ${kept ? "the same" : "another"} order.`);
      }),
  },
  {
    id: "modern/param-headers",
    level: "MUST",
    clause: modernMcp("Tools, x-mcp-header"),
    requires: "Each `x-mcp-header` gives one simple argument a header name of its own.",
    fix: "Use a name without spaces, once per tool, on a string, integer or boolean that is not inside an array, a union or a `$ref`.",
    test: (server) => [
      listFailures(server, "tools"),
      itemsOf(server, "tools").map(mirroredHeadersOf),
    ],
  },
  {
    id: "modern/extension-keys",
    level: "MUST",
    clause: modernMcp("Versioning, Extension Negotiation"),
    requires: "Extensions in `capabilities` are named as `_meta` keys are.",
    fix: "Name each as in `com.example/feature`.",
    test: (server) =>
      sentIn(server, "open")
        .flatMap((opening) => resultOf(opening).get("capabilities", "extensions").members())
        .map(({ key }) =>
          verdict(metaKeyLabels(key), `The server declares the extension ${quote(key)}.`),
        ),
  },
  {
    id: "modern/resource-missing",
    level: "MUST",
    clause: modernMcp("Resources, Error Handling"),
    requires: "Reading an unknown resource gets error -32602.",
    fix: "Return that error. Empty `contents` would read as a resource that exists.",
    test: refuses("read-missing", { code: -32602 }),
  },
  {
    id: "modern/legacy-traffic",
    level: "SHOULD",
    clause: modernMcp("Streamable HTTP, Earlier Streamable HTTP Revisions"),
    requires:
      "A server of the modern era alone answers GET and DELETE with 405, and has no sessions.",
    fix: "Allow only POST on the endpoint, ignore `Mcp-Session-Id`, and never send it.",
    test: (server) =>
      server.eras.includes("legacy")
        ? BOTH_ERAS
        : [
            refuses("get", { status: 405 })(server),
            refuses("delete", { status: 405 })(server),
            server.exchanges.map(
              ({ http, sent }) =>
                http?.headers["mcp-session-id"] !== undefined &&
                broken(`The answer to ${sent} carries a session id.`),
            ),
          ],
  },
  {
    id: "modern/legacy-hint",
    level: "SHOULD",
    clause: modernMcp("Versioning, Backward Compatibility"),
    requires: "A server of the modern era alone tells an older client which versions it speaks.",
    fix: "Name your versions in the error for `initialize`. It is all that such a client can show its user.",
    test: ({ eras }, { server }) =>
      eras.includes("legacy")
        ? BOTH_ERAS
        : server &&
          judgeEach(sentIn(server, "open", "legacy"), (opening) =>
            replyVerdict(
              opening,
              JSON.stringify(opening.response.get("error").value)?.includes(MODERN_VERSION),
            ),
          ),
  },
]);
