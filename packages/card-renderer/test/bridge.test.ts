// The view under the official MCP Apps host bridge, which checks every message against the schema.
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser, noChromium } from "../../../test/support/browser.js";
import { viewMeta } from "../src/index.js";
import { cardView } from "../src/tooling/index.js";
import { fullCard } from "./cards.js";

const HOST_PAGE = `<body style="margin:0">
<iframe sandbox="allow-scripts" style="display:block;width:100%;height:0;border:0"></iframe>
<script>onmessage = ({ data }) => toHost(data)</script>`;

describe.skipIf(noChromium)("the view under the official bridge", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function show(containerDimensions, width = 800) {
    const viewport = { width, height: 900 };
    const page = await browser.newPage({ reducedMotion: "reduce", offline: true, viewport });
    onTestFinished(() => page.close());
    const hostContext = { containerDimensions };
    const bridge = new AppBridge(null, { name: "host", version: "1.0.0" }, {}, { hostContext });
    const [heights, errors] = [[], []];
    bridge.onerror = (error) => errors.push(error);
    bridge.onsizechange = ({ height }) => {
      heights.push(height);
      page
        .evaluate(`document.querySelector("iframe").style.height = "${height}px"`)
        .catch(() => {});
    };
    bridge.oninitialized = async () => {
      await bridge.sendToolInput({ arguments: {} });
      await bridge.sendToolResult({ content: [], _meta: viewMeta(fullCard) });
    };
    // The bridge runs here, and its messages cross the frame's border as they do in a host.
    const transport = {
      start: async () => {},
      close: async () => {},
      send: (message) => page.evaluate((one) => frames[0].postMessage(one, "*"), message),
    };
    await page.exposeFunction("toHost", (message) => transport.onmessage(message));
    await bridge.connect(transport);
    await page.setContent(HOST_PAGE);
    const view = await cardView("ui://a/b", "Card").read();
    await page.$eval("iframe", (frame, srcdoc) => void Object.assign(frame, { srcdoc }), view);
    const frame = page.frameLocator("iframe");
    await frame.locator("h1").waitFor();
    const bottomOf = async (selector) => {
      const { y, height } = await frame.locator(selector).boundingBox();
      return y + height;
    };
    return { page, frame, bridge, heights, errors, bottomOf };
  }

  test.each([800, 380])("keeps its controls within maxHeight, %i pixels wide", async (width) => {
    const { frame, heights, errors, bottomOf } = await show({ maxHeight: 400 }, width);
    expect(await bottomOf(".front .turn")).toBeLessThan(400);
    await frame.locator(".front .turn").click();
    await frame.getByRole("radio", { name: "Context" }).check();
    await frame.getByRole("button", { name: "Expand all" }).click();
    expect(await bottomOf(".back .turn")).toBeLessThan(400);
    expect(await bottomOf(".switches")).toBeLessThan(400);
    await frame.getByRole("checkbox", { name: "Both sides" }).check();
    expect(await bottomOf(".switches")).toBeLessThan(400);
    expect([Math.max(...heights), errors]).toEqual([400, []]);
  });

  test("fills a fixed height, and follows a change of it", async () => {
    const { bridge, heights } = await show({ height: 600 });
    await expect.poll(() => heights.at(-1), { timeout: 60_000 }).toBe(600);
    bridge.setHostContext({ containerDimensions: { height: 350 } });
    await expect.poll(() => heights.at(-1), { timeout: 60_000 }).toBe(350);
  });
});
