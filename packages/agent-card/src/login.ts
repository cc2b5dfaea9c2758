import { mkdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cutText, revealInvisible, UsageError, UserError } from "@mcp-cards/core";
import { errorCode } from "@mcp-cards/core/internal";
import { LIMITS, Name, newToken, PAIRING } from "@mcp-cards/mailbox-protocol";
import { PassingFailure } from "./client/failures.js";
import { BRIEF, callRelay } from "./client/http-mailbox.js";
import { type Connection, checkedUrl } from "./settings/connection.js";
import { loginPath, savedLogin, saveLogin } from "./settings/saved-login.js";
import { settings } from "./settings/settings.js";

const POLL_MS = 1000;
// The relay began counting a little before this machine did.
const EARLY_MS = 15_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Pairs this machine with an account. The token is made here, and is never shown. */
export async function login(
  given: string,
  options: { name?: string; allowHttp?: boolean },
): Promise<void> {
  const url = checkedUrl(given, {
    what: "The URL",
    allowHttp: options.allowHttp === true || settings.allowHttp.read(),
    howToAllow: "add --allow-http",
  });
  const { data: name, error } = Name.safeParse(
    options.name ?? cutText(hostname(), LIMITS.nameCharacters),
  );
  if (name === undefined) {
    const message = `The machine's name ${error?.issues[0]?.message}.`;
    throw new UsageError({ code: "invalid_name", message, next: "Give another with --name." });
  }
  const earlier = savedLogin();
  if (earlier && (await isRevoked(earlier)))
    console.log(`The pairing with ${earlier.url} no longer works, and this one will replace it.`);
  else if (earlier) {
    const message = `This machine is already paired with ${earlier.url}.`;
    throw new UserError({
      code: "already_paired",
      message,
      next: "Run `agent-card logout` first.",
    });
  }
  // If the folder cannot be made, that should show before the person enters a code.
  mkdirSync(dirname(loginPath()), { recursive: true, mode: 0o700 });

  const connection = { url, token: newToken("agent") };
  const { code, expires_in } = await callRelay(connection, PAIRING.start, { name }).catch(
    rethrowForLogin,
  );
  const stopCancelling = cancelOnSignals(connection);
  console.log(`Open ${url}/pair and enter this code:\n\n    ${code}\n`);
  console.log(`Waiting for up to ${Math.ceil(expires_in / 60)} minutes…`);
  const account = await waitForApproval(connection, Date.now() + expires_in * 1000).finally(
    stopCancelling,
  );
  await saveLogin(connection);
  console.log(
    `Paired with the account ${revealInvisible(account)}. The token is in ${loginPath()}.`,
  );
  console.log(
    settings.token.read()
      ? "AGENT_CARD_TOKEN is set, and is used instead wherever it is. Remove it to use this pairing."
      : "agent-card now needs no settings on this machine.",
  );
}

/** A relay that cannot be reached has not revoked anything. */
const isRevoked = (saved: Connection): Promise<boolean> =>
  callRelay(saved, PAIRING.state, {}, BRIEF).then(
    () => false,
    (error) => errorCode(error) === "token_refused",
  );

/** Ends the code before this process ends. Returns the function that stops listening. */
function cancelOnSignals(connection: Connection): () => void {
  const stop = (): void => {
    for (const signal of SIGNALS) process.off(signal, cancel);
  };
  async function cancel(signal: NodeJS.Signals): Promise<void> {
    stop();
    await callRelay(connection, PAIRING.end, {}, BRIEF).catch(() => {});
    console.error("Stopped. This machine was not paired.");
    process.kill(process.pid, signal);
  }
  for (const signal of SIGNALS) process.on(signal, cancel);
  return stop;
}

/** Rewords the client's errors, which mention settings and cards that login does not use. */
function rethrowForLogin(error: unknown): never {
  if (!(error instanceof UserError)) throw error;
  const message =
    error.code === "rate_limited" ? "Too many pairings were started this minute." : error.message;
  throw new UserError({
    code: error.code,
    message,
    next: error.next.replaceAll(settings.url.variable, "the URL"),
  });
}

async function waitForApproval(connection: Connection, deadline: number): Promise<string> {
  // One look after the deadline, for a code that was entered at the last moment.
  for (let isLate = false; !isLate; ) {
    await sleep(POLL_MS);
    isLate = Date.now() > deadline;
    try {
      const { state, account = "" } = await callRelay(connection, PAIRING.state, {});
      if (state === "paired") return account;
    } catch (error) {
      if (errorCode(error) === "token_refused") break;
      if (!(error instanceof PassingFailure) || isLate) rethrowForLogin(error);
    }
  }
  throw new UserError({
    code: "code_ended",
    message:
      Date.now() < deadline - EARLY_MS
        ? "The pairing was cancelled on the relay."
        : "The code expired before it was entered.",
    next: "Run the command again for a new one.",
  });
}

/** Revokes the saved token and forgets it. It is forgotten even if the relay cannot be told. */
export async function logout(): Promise<void> {
  const saved = savedLogin();
  if (!saved) return console.log("This machine is not paired.");
  try {
    await callRelay(saved, PAIRING.end, {});
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error.code !== "token_refused") {
      throw new UserError({
        code: "not_revoked",
        message: `The token was removed from this machine, but not revoked. ${error.message}`,
        next: `Revoke it at ${saved.url}/agents.`,
      });
    }
  } finally {
    rmSync(loginPath(), { force: true });
  }
  console.log("The token was revoked, and removed from this machine.");
}
