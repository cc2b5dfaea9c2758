import { chmodSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { launchBrowser, noChromium } from "../../../test/support/browser.js";
import { codex } from "../src/hosts/codex.js";
import { hosts } from "../src/hosts/index.js";
import { person, resultsOf, succeeds } from "./person.js";
import { mailboxWithCard, ORDER } from "./relay.js";

it.skipIf(noChromium || !hosts.includes(codex))(
  "Codex: adds the relay by URL, signs in, refreshes its token, and is revoked",
  async () => {
    const machine = await person(codex);
    const { url, signInUrl } = await mailboxWithCard(machine);
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ locale: "en-GB" });
    await page.goto(signInUrl);
    await page.getByLabel("Password", { exact: true }).fill("correct horse battery");
    await page.getByRole("button", { name: "Sign in" }).click();
    await page.waitForURL(`${url}/`);

    // The host's "browser" leaves the URL for the real one.
    machine.write({ "bin/browser": '#!/bin/sh\necho "$1" > "$HOME/opened"\n' });
    chmodSync(machine.path("bin/browser"), 0o755);
    machine.env.BROWSER = machine.path("bin/browser");
    // Its metadata document is on the internet, which the relay must not reach from a test.
    const registers = ["--oauth-client-registration", "dcr"];
    const adding = machine.hostCommand(
      "tides",
      "mcp",
      "add",
      "cards",
      "--url",
      `${url}/mcp`,
      ...registers,
    );
    await vi.waitFor(() => expect(machine.read("opened")).toContain("client_id=client_"), {
      timeout: 60_000,
    });
    await page.goto(machine.read("opened").trim());
    await page.getByText("calls itself “Codex”").waitFor();
    await page.getByRole("button", { name: "Connect" }).click();
    await succeeds(adding);

    const stored = () => JSON.parse(machine.read(".codex/.credentials.json"));
    const [[key, first]] = Object.entries(stored());
    machine.write({
      ".codex/.credentials.json": JSON.stringify({ [key]: { ...first, expires_at: 1 } }),
    });
    const idIn = ([inbox]) => /card_\w+/.exec(inbox)?.[0];
    const [, card, sent] = await resultsOf(machine, "tides", [
      ["inbox", {}],
      ["read_card", (results) => ({ id: idIn(results) })],
      ["send_card", (results) => ({ reply_to: idIn(results), title: "The keys", body: "Here." })],
    ]);
    expect(card).toContain(ORDER);
    expect(sent).toMatch(/Not sent: .* held as draft/);
    expect(stored()[key].refresh_token).not.toBe(first.refresh_token);

    await page.goto(`${url}/agents`);
    const row = page.getByRole("listitem").filter({ hasText: "Codex" });
    expect(await row.textContent()).toMatch(/Connected by URL.*Marked/s);
    await row.getByText("Revoke…").click();
    await row.getByRole("button", { name: "Revoke" }).click();
    await row.waitFor({ state: "detached" });
    expect((await machine.converse("tides", [["inbox", {}]])).results).toEqual([]);
  },
);
