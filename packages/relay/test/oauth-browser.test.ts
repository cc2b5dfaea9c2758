import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { launchBrowser, noChromium, seriousFaults } from "../../../test/support/browser.js";
import { opens, remoteHost, sessionFor, site } from "./remote-host.js";
import { PASSWORD, signedIn } from "./visitor.js";
import { world } from "./world.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sees = (page, text) => page.getByText(text).first().waitFor();

describe.skipIf(noChromium)("signing a host in, in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  async function newPage() {
    const context = await browser.newContext({ locale: "en-GB" });
    onTestFinished(() => context.close());
    return context.newPage();
  }

  it("keeps the longest request through signing in, another language and a lost sign-in", async () => {
    const { origin, ana } = await world();
    await signedIn([origin], ana);
    const done = await site((_, response) => response.end("Back in the app"));
    // A host's callback often redirects again, which a form's policy would stop.
    const app = await site((_, response) =>
      response.writeHead(302, { location: done.origin }).end(),
    );
    const redirect_uri = `${app.origin}/callback`;
    const host = await remoteHost([origin], { client_name: "<b>Tide</b> Desk" });
    const state = "~:/ &=".padEnd(3800, "s");
    const page = await newPage();
    const signIn = async () => {
      await page.locator("#name").fill("Ana");
      await page.locator("#password").fill(PASSWORD);
      await page.keyboard.press("Enter");
    };
    await page.goto(host.url({ redirect_uri, state }));
    await press(page, "Español");
    await sees(page, "Contraseña");
    await signIn();
    await sees(page, "dice llamarse «<b>Tide</b> Desk»");
    await press(page, "Usar otra cuenta");
    await sees(page, "Contraseña");
    await signIn();
    await sees(page, "¿Conectar esta aplicación?");
    const cookies = await page.context().cookies();
    await page.context().clearCookies({ name: "relay_session" });
    await press(page, "Conectar");
    await sees(page, "Contraseña");
    await page.context().addCookies(cookies);
    await page.reload();

    await page.getByLabel("Su nombre").fill("Desk at home");
    await page.locator("[value=web]").check();
    await press(page, "English");
    await sees(page, `You will be sent to 127.0.0.1:${app.port}, a program on this computer`);
    expect(await seriousFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "Connect" }).dblclick();
    await sees(page, "Back in the app");
    const given = new URL(app.asked[0], app.origin).searchParams;
    expect([given.get("state"), given.get("iss")]).toEqual([state, origin]);
    const tokens = await host.redeem(given.get("code"), { redirect_uri });
    expect(await opens(origin, tokens)).toBe(true);

    await page.goBack();
    await sees(page, "Desk at home is connected");
    expect(app.asked).toHaveLength(1);
    await page.getByRole("link", { name: "See your agents" }).click();
    await sees(page, `${origin}/mcp`);
    const row = page.getByRole("listitem").filter({ hasText: "Desk at home" });
    expect(await row.textContent()).toMatch(/Connected by URL.*Sending: Approve on the web/s);
    await row.getByText("Revoke…").click();
    await press(row, "Revoke");
    await row.waitFor({ state: "detached" });
    expect(await opens(origin, tokens)).toBe(false);
  });

  it("lets a web page sign in through a pop-up, and call /mcp", async () => {
    const { relay, origin, ana } = await world();
    const app = await site((_, response) =>
      response
        .setHeader("content-type", "text/html")
        .end('<script>opener?.postMessage(location.search, "*")</script>'),
    );
    const page = await newPage();
    await page.goto(app.origin);
    const popup = page.waitForEvent("popup");
    const result = page.evaluate(async (mcp) => {
      const headers = {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        "mcp-protocol-version": "2025-11-25",
      };
      const json = async (url, init) => (await fetch(url, { headers, ...init })).json();
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
      const challenge = (await fetch(mcp, { method: "POST", headers, body })).headers.get(
        "www-authenticate",
      );
      const [issuer] = (await json(challenge.split('"')[1])).authorization_servers;
      const server = await json(`${issuer}/.well-known/oauth-authorization-server`);
      const metadata = { redirect_uris: [location.href], token_endpoint_auth_method: "none" };
      const { client_id } = await json(server.registration_endpoint, {
        method: "POST",
        body: JSON.stringify(metadata),
      });
      // The example in RFC 7636.
      const code_verifier = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
      const code_challenge = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
      const query = {
        client_id,
        response_type: "code",
        code_challenge,
        code_challenge_method: "S256",
      };
      open(`${server.authorization_endpoint}?${new URLSearchParams(query)}`);
      const { data } = await new Promise((resolve) => addEventListener("message", resolve));
      const code = new URLSearchParams(data).get("code");
      const form = new URLSearchParams({
        grant_type: "authorization_code",
        client_id,
        code,
        code_verifier,
      });
      const { access_token } = await json(server.token_endpoint, {
        method: "POST",
        headers: {},
        body: form,
      });
      return json(mcp, {
        method: "POST",
        headers: { ...headers, authorization: `Bearer ${access_token}` },
        body,
      });
    }, `${origin}/mcp`);
    const consent = await popup;
    await press(consent, "Español");
    await sees(consent, "Contraseña");
    await page
      .context()
      .addCookies([{ name: "relay_session", value: await sessionFor(relay, ana), url: origin }]);
    await consent.reload();
    await press(consent, "Conectar");
    expect((await result).result.tools).toHaveLength(6);
  });
});
