import { type Html, html } from "@mcp-cards/core";
import { why } from "@mcp-cards/mailbox-protocol";

export const oauth = {
  "agents.signed_in": "Connected by URL",
  "agents.add_by_url": "Add by URL",
  "agents.by_url_lead":
    "If your app can add a remote MCP server, give it this URL. It sends you here to approve it, with nothing to install.",

  "consent.title": "Connect this app?",
  "consent.lead": (app: Html, account: Html) =>
    html`An app that calls itself “${app}” asks to read your inbox and send as <strong>${account}</strong>.`,
  "consent.unnamed": "Unnamed app",
  "consent.goes_to_site": (host: Html) => html`You will be sent to ${host}, which gets the access.`,
  "consent.goes_to_program": (host: Html) =>
    html`You will be sent to ${host}, a program on this computer, which gets the access.`,
  "consent.named_by": (host: Html) => html`The name was published at ${host}.`,
  "consent.named_itself": "Nobody has checked the name.",
  "consent.any_program": "Any program here could use it.",
  "consent.warning":
    "Go on only if you have just asked your app to connect. If someone sent you this link, cancel.",
  "consent.name_label": "Its name in your list of agents",
  "consent.connect": "Connect",
  "consent.use_another_account": "Use another account",
  "consent.cannot_connect": "This app cannot connect",
  "consent.error_goes_to": (host: Html) => html`You can take this error back to ${host}.`,
  "consent.go_back": "Go back to the app",
  "consent.returning": "Returning to the app",
  "consent.cancelled": "Nothing was connected",
  "consent.connected": "Connected",
  "consent.connected_lead": (name: Html) =>
    html`${name} is connected. You can change or revoke it with your other agents.`,
  "consent.ended": "This page is out of date",
  "consent.ended_lead": "If your app is not connected, start again from the app.",
  "consent.see_agents": "See your agents",

  "event.host_connected": "Agent connected by URL",
  "event.host_copied": "Agent revoked, since a used token came back and may have been copied",
  "event.host_idle": "Agent revoked after 90 days without use",

  "refusal.already_connected": why(
    "The app had already been connected, so nothing was changed.",
    "To end its access, revoke it.",
  ),
  "refusal.unknown_client": why(
    "This relay does not know the app that sent you here.",
    "Sign out of this server in the app, or remove it there, and then connect again.",
  ),
  "refusal.unknown_redirect": why(
    "The app asks to send you to an address that it did not register.",
    "Nothing was connected. Remove this server in the app, and add it again.",
  ),
  "refusal.faulty_request": (detail: string) =>
    why(
      `The app's request is not valid (${detail}).`,
      "Check the URL that you gave it, or tell its makers.",
    ),
  "refusal.request_too_long": (limit: number) =>
    why(
      `The app's request is over ${limit} characters.`,
      "Tell its makers, or use an agent token.",
    ),
  "refusal.client_unreachable": (host: string, reason: string) =>
    why(
      `The app's description could not be fetched from ${host}. ${reason}`,
      "Reload to try again, or use an agent token.",
    ),
  "refusal.bad_client_document": (host: string, detail: string) =>
    why(
      `The app's description at ${host} cannot be used (${detail}).`,
      "Tell its makers, or use an agent token.",
    ),
  "refusal.sign_in_needs_https": why(
    "Apps can sign in only to a relay that uses HTTPS.",
    "Use an agent token, or speak to the relay's operator.",
  ),
};
