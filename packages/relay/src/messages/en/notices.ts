import { why } from "@mcp-cards/mailbox-protocol";

const count = (n: number, one: string, many: string): string => `${n} ${n === 1 ? one : many}`;

/** "message" is what is sent to a channel. "notice" is, as elsewhere, what a page says after a change. */
export const notices = {
  "channel_failure.gone": "The server says that this URL is gone, so its notices were turned off.",
  "channel_failure.not_allowed": "The server does not allow it. Check the URL and its token.",
  "channel_failure.not_found": "The server has nothing at this URL.",
  "channel_failure.busy": "The server is busy or out of order.",
  "channel_failure.refused": "The server refused the notice.",
  "channel_failure.no_smtp": "This relay no longer sends e-mail.",
  "channel_failure.smtp_sign_in":
    "The mail server refused the relay's sign-in. Tell the relay's operator.",
  "channel_failure.smtp_tls":
    "The mail server offered no secure connection that the relay trusts. Tell the relay's operator.",
  "channel_failure.smtp_refused": "The mail server refused the message. Check the address.",
  "channel_failure.smtp_unreachable": "The mail server could not be reached.",

  "event.channel_added": "Notices turned on",
  "event.channel_removed": "Channel for notices removed",
  "event.push_expired": "A browser's subscription to notices ended",
  "event.titles_on": "Titles turned on in notices",
  "event.titles_off": "Titles turned off in notices",
  "event.email_verified": "E-mail address verified",
  "event.email_removed": "E-mail address removed",
  "event.reset_asked": "A link to reset the password was asked for, once or more",

  "forgot.new_here": "New here? Ask a member for an invitation.",
  "forgot.title": "Forgot your password?",
  "forgot.hint":
    "The one that you verified under Notices. Without one, ask the relay's operator for a sign-in link.",
  "forgot.send": "Send me a link",
  "forgot.no_smtp": "This relay sends no e-mail. Ask its operator for a sign-in link.",
  "forgot.back": "Back to signing in",
  "forgot.resets_through": "Whoever reads this mailbox can reset your password:",
  "forgot.no_address": "Verify an e-mail address, so that you can reset a forgotten password.",

  "message.new_cards": (n: number) => count(n, "new card", "new cards"),
  "message.held_drafts": (n: number) => count(n, "draft to approve", "drafts to approve"),
  "message.due_cards": (n: number) => count(n, "card due", "cards due"),
  "message.line_of_new_cards": (title: string, from: string) => `New · ${from}: ${title}`,
  "message.line_of_held_drafts": (title: string, _from: string) => `Draft: ${title}`,
  "message.line_of_due_cards": (title: string, from: string) => `Due · ${from}: ${title}`,
  "message.test": "Test notice",
  "message.footer": (url: string) => `To change or stop these notices:\n${url}`,
  "message.verify_subject": "Verify your address · Card Relay",
  "message.verify": (url: string, code: string) => [
    `To verify this address, open this link in a browser where you are signed in:\n${url}`,
    `Or enter this code under Notices: ${code}`,
    "It works for an hour. If you did not ask for it, ignore this message.",
  ],
  "message.reset_subject": "Reset your password · Card Relay",
  "message.reset": (name: string, url: string) => [
    `To choose a new password for ${name}, open this link:\n${url}`,
    "It works once, within an hour. If you did not ask for it, ignore this message: your password stays as it is.",
  ],

  "notice.channel_added": "Added. Send a test to see that it works.",
  "notice.channel_removed": "Removed. No more notices go there.",
  "notice.tested": "The test was sent, and its server accepted it.",
  "notice.send_failed": "That did not get through. The reason is below, with the channel.",
  "notice.push_expired":
    "That browser's subscription has ended, so it was removed. Turn notices on there again.",
  "notice.code_mailed": "A code was mailed. Open its link, or enter it below, within an hour.",
  "notice.email_verified": "Address verified. It gets your notices, and can reset your password.",
  "notice.reset_asked":
    "If an account has verified that address, a link is on its way. It works for an hour.",

  "notices.title": "Notices",
  "notices.lead":
    "Hear of a new card, a held draft or a due date. A notice holds a count and a link. If you add senders and titles, your mail or chat service can read them.",
  "notices.your_channels": "Your channels",
  "notices.kind_push": "Browser",
  "notices.kind_email": "E-mail",
  "notices.kind_ntfy": "ntfy",
  "notices.kind_slack": "Slack",
  "notices.kind_webhook": "Signed webhook",
  "notices.added": "Added",
  "notices.last_sent": "Last sent",
  "notices.time_zone": (zone: string) => `Time zone: ${zone}`,
  "notices.sign_in_expired": "Its sign-in has expired, but it still gets notifications.",
  "notices.last_failure": "Last failure,",
  "notices.status": (status: number) => `Its status was ${status}.`,
  "notices.worked_since": "It has worked since.",
  "notices.will_retry": "The relay will try again.",
  "notices.not_verified": "Not verified",
  "notices.test": "Send a test",
  "notices.send_again": "Send a new code",
  "notices.remove": "Remove",
  "notices.remove_any": "No more notices will go there.",
  "notices.remove_email": "It will get no more notices, and can no longer reset your password.",
  "notices.choices_for": "What goes to",
  "notices.on_cards": "New cards",
  "notices.on_drafts": "Held drafts",
  "notices.on_due": "Due dates",
  "notices.with_titles": "With senders and titles",
  "notices.save": "Save",
  "notices.code": "The code from the e-mail",
  "notices.verify": "Verify",
  "notices.push_lead": "Get notifications here with no page open, until you sign out.",
  "notices.push_on": "Turn on notifications",
  "notices.push_renew": "Renew this browser's subscription",
  "notices.no_push":
    "This browser cannot get notifications here. They need JavaScript and HTTPS, and on an iPhone, this site on the Home Screen.",
  "notices.push_denied":
    "This browser does not allow notifications from this site. Allow them in its site settings, then try again.",
  "notices.push_failed":
    "This browser could not subscribe with its push service. Try again outside a private window, or use another channel.",
  "notices.email_lead":
    "A verified address gets your notices, and can reset a forgotten password. A new one replaces it once it is verified.",
  "notices.no_smtp":
    "This relay sends no e-mail, so it has no notices by e-mail and no password reset. Its operator can set RELAY_SMTP_URL.",
  "notices.address": "E-mail address",
  "notices.new_address": "New e-mail address",
  "notices.send_code": "Send a code",
  "notices.webhooks": "ntfy, Slack or a webhook",
  "notices.service": "Service",
  "notices.url_hint":
    "A topic such as https://ntfy.sh/your-topic, a Slack incoming webhook, or your own endpoint. It is a secret, so only its host is shown again.",
  "notices.token": "Access token",
  "notices.token_hint": "Only for an ntfy topic that needs one.",
  "notices.add": "Add",
  "notices.correct_the_url": "Check it and try again.",
  "notices.secret_for": "Signing secret for",
  "notices.secret_lead":
    "Copy it now: it is shown only once. Your endpoint checks each notice with it, using any Standard Webhooks library.",

  "refusal.channel_gone": why(
    "That channel was removed, so nothing was changed.",
    "This page shows the ones that you have now.",
  ),
  "refusal.channel_exists": why("That URL is one of your channels already.", "Send it a test."),
  "refusal.too_many_channels": (max: number) =>
    why(`An account can have ${max} browsers and webhooks.`, "Remove one first."),
  "refusal.done_too_often": (minutes: number) =>
    why(
      "That was asked for too often.",
      `Try again in ${minutes > 90 ? count(Math.ceil(minutes / 60), "hour", "hours") : count(minutes, "minute", "minutes")}.`,
    ),
  "refusal.bad_subscription": why(
    "The browser gave no subscription that the relay can use.",
    "Reload the page and try again.",
  ),
  "refusal.no_service": why("No service was chosen.", "Choose ntfy, Slack or a signed webhook."),
  "refusal.no_topic": why(
    "An ntfy URL ends in its topic, and this one does not.",
    "Write it as https://ntfy.sh/your-topic.",
  ),
  "refusal.bad_access_token": why(
    "An access token is only for ntfy, and is one word of up to 200 characters.",
    "Correct it, or leave it empty.",
  ),
  "refusal.mail_not_sent": why("An e-mail was not sent.", "The relay will try again."),
  "refusal.no_smtp": why("This relay sends no e-mail.", "Ask its operator."),
  "refusal.bad_email": why("That is not one e-mail address.", "Write it as ana@example.com."),
  "refusal.email_verified_already": why("That address is verified already.", "Send it a test."),
  "refusal.no_email_waiting": why(
    "No address is waiting for a code.",
    "This page shows how things are now.",
  ),
  "refusal.wrong_email_code": why(
    "That code is wrong or has expired.",
    "Use the one in the latest e-mail, or send a new code.",
  ),
};
