import { APP_MIME_TYPE, html, type Resource, trustedHtml } from "@mcp-cards/core";
import manifest from "../../package.json" with { type: "json" };
import { VIEW_KEY } from "../card/view-key.js";
import { PAGE_SCRIPT } from "../page/script.js";

// The page arrives whole, styles included, so a shell that a host has cached still draws it.
// Hosts allow no nested frame, so its parts are moved into this document.
const BRIDGE = `
(() => {
  const root = document.documentElement;
  const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  let lastId = 1;
  let ready = false;
  const reportSize = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (ready) send({ method: "ui/notifications/size-changed", params: { height } });
  };
  const follow = (context) => {
    if (context?.theme === "light" || context?.theme === "dark") root.style.colorScheme = context.theme;
    if (!context?.containerDimensions) return;
    const { height, maxHeight } = context.containerDimensions;
    const pixels = (value) => (value > 0 ? Math.floor(value) + "px" : null);
    root.style.setProperty("--limit", pixels(height ?? maxHeight));
    root.style.setProperty("--fixed", pixels(height));
  };
  const say = (text) => {
    const note = Object.assign(document.createElement("p"), { className: "waiting", textContent: text });
    note.setAttribute("role", "status");
    document.body.replaceChildren(note);
  };
  const NO_CARD = "No card has arrived. The tool's reply in the conversation has it as text.";
  const patience = setTimeout(() => say(NO_CARD), 10000);
  const show = (result) => {
    clearTimeout(patience);
    const markup = result?._meta?.[${JSON.stringify(VIEW_KEY)}]?.html;
    if (typeof markup !== "string") {
      const error = result?.isError && result.content?.[0]?.text;
      return say(error ? "The card could not be drawn. " + error : NO_CARD);
    }
    const page = new DOMParser().parseFromString(markup, "text/html");
    document.body.replaceChildren(page.querySelector("style"), page.querySelector("main"));
    card.start();
  };
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params, result } = data;
    if (method === "ui/notifications/tool-result") show(params);
    else if (method === "ui/notifications/host-context-changed") follow(params);
    else if (method === "ui/notifications/tool-cancelled") {
      clearTimeout(patience);
      say("The call was cancelled, so there is no card.");
    } else if (method === "ping" || method === "ui/resource-teardown") send({ id, result: {} });
    else if (method && id !== undefined) send({ id, error: { code: -32601, message: "Method not found" } });
    else if (id === 1 && result) {
      follow(result.hostContext);
      send({ method: "ui/notifications/initialized", params: {} });
      ready = true;
      reportSize();
    }
  });
  // Following a link would replace the view, so the host is asked to open it.
  addEventListener("click", (event) => {
    const url = event.target.closest("a")?.getAttribute("href");
    if (!url) return;
    event.preventDefault();
    if (!url.startsWith("#")) send({ id: ++lastId, method: "ui/open-link", params: { url } });
  });
  new ResizeObserver(reportSize).observe(document.body);
  send({ id: 1, method: "ui/initialize", params: {
    appInfo: { name: "card-renderer", version: ${JSON.stringify(manifest.version)} },
    appCapabilities: {},
    protocolVersion: "2026-01-26",
  } });
})();
`;

/** The MCP Apps view: a shell that holds no data, and draws the `viewMeta` of a tool's result. */
export function cardView(uri: string, name: string): Resource {
  return {
    uri,
    name,
    mimeType: APP_MIME_TYPE,
    meta: { ui: { prefersBorder: false } },
    read: () =>
      String(html`<!doctype html>
<html lang="en" class="embedded">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}</title>
<style>:root{color-scheme:light dark}body{margin:0}.waiting{margin:0;padding:2rem 1rem;font:.875rem/1.5 system-ui,sans-serif;text-align:center}</style>
</head>
<body>
<p class="waiting" role="status">Waiting for the card…</p>
<script>${trustedHtml(PAGE_SCRIPT + BRIDGE)}</script>
</body>
</html>
`),
  };
}

/** The `_meta` of a tool that is drawn by the view at `uri`. Older hosts read the flat key. */
export function viewToolMeta(uri: string): Record<string, unknown> {
  return { ui: { resourceUri: uri }, "ui/resourceUri": uri };
}
