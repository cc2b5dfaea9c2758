import type { Frame, Page } from "playwright-core";

/** What MCP Apps hosts apply to a view that asks for nothing more. */
const DEFAULT_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; media-src 'self' data:; connect-src 'none'; frame-src 'none'; object-src 'none'";

const HOST_PAGE = `<!doctype html><html lang="en"><title>Host</title>
<body style="margin:0">
<iframe title="View" sandbox="allow-scripts" style="display:block;width:100%;height:0;border:0"></iframe>
<script>
var received = [];
var send = (message) => frames[0].postMessage({ jsonrpc: "2.0", ...message }, "*");
function load({ view, result, theme }) {
  const frame = document.querySelector("iframe");
  document.documentElement.style.colorScheme = theme;
  onmessage = ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    received.push(data);
    if (data.method === "ui/initialize") {
      const hostInfo = { name: "test-host", version: "1.0.0" };
      const { protocolVersion } = data.params;
      send({ id: data.id, result: { protocolVersion, hostInfo, hostCapabilities: {}, hostContext: { theme } } });
    } else if (data.method === "ui/notifications/initialized" && result) {
      send({ method: "ui/notifications/tool-input", params: { arguments: {} } });
      send({ method: "ui/notifications/tool-result", params: result });
    } else if (data.method === "ui/notifications/size-changed") {
      frame.style.height = data.params.height + "px";
    }
  };
  frame.srcdoc = view;
}
</script>`;

/**
 * Makes `page` a small MCP Apps host, gives `result` to the view, and returns the view's sandboxed
 * frame, which is as tall as the view says. In `page`, `received` lists the view's messages and
 * `send(message)` posts one to it.
 */
export async function showInAppsHost(
  page: Page,
  viewHtml: string,
  result: unknown,
  { theme = "light" }: { theme?: "light" | "dark" } = {},
): Promise<Frame> {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${DEFAULT_POLICY}">`;
  const view = viewHtml.replace(/<head>/i, `<head>${policy}`);
  if (view === viewHtml) throw new Error("The view has no <head> to put the policy in.");
  await page.setContent(HOST_PAGE);
  await page.evaluate(`load(${JSON.stringify({ view, result, theme })})`);
  await page.waitForFunction("received.some((m) => m.method === 'ui/notifications/initialized')");
  const [frame] = page.mainFrame().childFrames();
  if (!frame) throw new Error("The host page has no frame.");
  return frame;
}
