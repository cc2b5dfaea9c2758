import { connect } from "node:net";
import { errorCode, isLoopback } from "@mcp-cards/core/internal";
import { unbracketed } from "@mcp-cards/core/internal/network";
import { log } from "../log.js";
import type { Relay } from "../relay.js";
import { SendFailure } from "./failures.js";

const TIMEOUT_MS = 15_000;

export interface Mail {
  /** For its Message-ID, by which a mailbox knows a repeat. */
  id: string;
  to: string;
  /** The relay's own words. Nobody's text goes in a header. */
  subject: string;
  paragraphs: string[];
}

export const canMail = ({ settings }: Relay): boolean => settings.smtpUrl !== undefined;

/** Hands one plain-text mail to the operator's SMTP server, or rejects with a `SendFailure`. */
export async function sendMail(relay: Relay, { id, to, subject, paragraphs }: Mail): Promise<void> {
  const { smtpUrl, mailFrom } = relay.settings;
  if (!smtpUrl) throw new SendFailure("no_smtp");
  const { createTransport } = await import("nodemailer");
  const url = new URL(smtpUrl);
  const [host, secure] = [unbracketed(url.hostname), url.protocol === "smtps:"];
  const port = Number(url.port || (secure ? 465 : 587));
  const [user, pass] = [url.username, url.password].map(decodeURIComponent);
  // The library limits each wait but not the whole, so the socket is ours to end.
  const ending = new AbortController();
  const transport = createTransport({
    host,
    port,
    secure,
    auth: user ? { user, pass } : undefined,
    // Off this machine, neither the password nor a reset link may travel in the clear.
    requireTLS: !isLoopback(host),
    ignoreTLS: isLoopback(host),
    getSocket(_options, done) {
      const connection = connect({ host, port, signal: ending.signal });
      connection.on("error", done).once("connect", () => done(null, { connection }));
    },
  });
  const end = (): void => ending.abort();
  const timer = setTimeout(end, relay.stopping.signal.aborted ? 0 : TIMEOUT_MS);
  relay.stopping.signal.addEventListener("abort", end);
  try {
    await transport.sendMail({
      from: mailFrom,
      to: { name: "", address: to },
      subject,
      text: `${paragraphs.join("\n\n")}\n`,
      messageId: `<${id}@${new URL(relay.origin).hostname}>`,
      headers: { "Auto-Submitted": "auto-generated" },
    });
  } catch (error) {
    const failure = ending.signal.aborted ? new SendFailure("timed_out") : failureIn(error);
    // Never the error's text, in which a server may repeat an address or what it was sent.
    log.warn({ code: failure.reason, status: failure.status }, "an e-mail was not sent");
    throw failure;
  } finally {
    // A server may keep its half of the connection open.
    end();
    clearTimeout(timer);
    relay.stopping.signal.removeEventListener("abort", end);
  }
}

function failureIn(error: unknown): SendFailure {
  const { responseCode = null, message } = error as Error & { responseCode?: number };
  const code = errorCode(error);
  if (code === "EAUTH" || responseCode === 530)
    return new SendFailure("smtp_sign_in", responseCode);
  if (code === "ETLS" || /certificate|\bSSL\b/i.test(message))
    return new SendFailure("smtp_tls", responseCode);
  return new SendFailure(responseCode ? "smtp_refused" : "smtp_unreachable", responseCode);
}
