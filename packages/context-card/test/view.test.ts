import { APP_MIME_TYPE } from "@mcp-cards/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { showInAppsHost } from "../../../test/support/apps-host.js";
import { launchBrowser, noChromium } from "../../../test/support/browser.js";
import { binOf } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { connected, sample } from "./server.js";

describe.skipIf(noChromium)("in a host with MCP Apps", () => {
  it("the view holds no project data, and draws the card from the tool's result", async () => {
    const capabilities = {
      extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [APP_MIME_TYPE] } },
    };
    const { client, call } = await connected(
      { script: binOf("context-card"), cwd: tempFolder(sample) },
      { capabilities },
    );
    const { tools } = await client.listTools();
    const { resourceUri } = tools.find(({ name }) => name === "render_context_card")._meta.ui;
    const view = (await client.readResource({ uri: resourceUri })).contents[0].text;
    expect(view).not.toContain("The Shop");

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const frame = await showInAppsHost(
      page,
      view,
      await call("render_context_card", { expanded: true }),
    );
    await frame.getByText("The port is 3000").waitFor();
    await expect
      .poll(async () => (await page.locator("iframe").boundingBox()).height, { timeout: 60_000 })
      .toBeGreaterThan(300);
  });
});
