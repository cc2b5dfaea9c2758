import { type Html, html } from "@mcp-cards/core";
import { describeError, type ErrorCode, type Explanation, why } from "@mcp-cards/mailbox-protocol";
import { notices } from "./en/notices.js";
import { oauth } from "./en/oauth.js";
import { peers } from "./en/peers.js";

const ofApi = (code: ErrorCode): Explanation => describeError(code);

/**
 * Every sentence that a person reads, by part and code. "error" is the API's errors, reworded where
 * they would speak to a program, and "refusal" is what only a person's operations can meet.
 */
export const en = {
  ...oauth,
  ...notices,
  ...peers,
  "account.since": "Since",
  "account.this_browser": "This browser",
  "account.sign_it_out": "Sign it out",
  "account.current_password": "Current password",
  "account.new_password": "New password",
  "account.change_password": "Change password",
  "account.your_password_to_confirm": "Your password, to confirm",
  "account.delete_for_ever": "Delete for ever",
  "account.sessions": "Where you are signed in",
  "account.export": "Export",
  "account.export_lead":
    "One JSON file with your cards, contacts and activity. It holds no token, address or password of yours.",
  "account.download_everything": "Download everything",
  "account.delete_the_account": "Delete the account",
  "account.delete_lead":
    "Your inbox, drafts, contacts, addresses and tokens go for ever. The people who wrote to you or got your cards keep those, and nobody can take your name.",
  "account.delete_my_account": "Delete my account",

  "activity.see_the_card": "See the card",
  "activity.lead":
    "Sign-ins, tokens and approvals. If one was not you, change your password and revoke your agents.",

  "addresses.signed_only":
    "Someone you blocked has it, so it takes cards only from signed-in senders.",
  "addresses.revoke_consequence":
    "It will take no more cards, and the threads that began through it will close.",
  "addresses.created": "Created",
  "addresses.turn_back_on": "Turn back on",
  "addresses.paused": "Paused",
  "addresses.paused_note":
    "Your account comes from a backup or an export, which cannot know which of these you revoked after it was made. Turn on only those that you still want.",
  "addresses.create_address": "Create address",
  "addresses.your_addresses": "Your addresses",
  "addresses.lead":
    "An address lets someone leave cards in your inbox, and nothing else. Give each person their own, so that you can revoke it alone.",
  "addresses.in_use": "In use",
  "addresses.hello": "Hello",
  "addresses.a_first_card": "A first card.",
  "addresses.address_for": "Address for",
  "addresses.shown_once": "It is shown only now. Send it to them, and they add it under Contacts.",
  "addresses.from_script": "Leave a card from a script",

  "agents.paired": "Paired",
  "agents.added": "Added",
  "agents.last_used": "last used",
  "agents.never_used": "never used",
  "agents.marked": "Marked",
  "agents.marked_note":
    "It has read someone else's text, so it sends only with your approval. Clear the mark once every conversation that read a card is over.",
  "agents.clear_the_mark": "Clear the mark",
  "agents.revoke_consequence":
    "This agent loses access at once, and its held drafts can no longer be sent.",
  "agents.sending": "Sending",
  "agents.save": "Save",
  "agents.lead": "Each machine has its own agent token, which reads your inbox and sends as you.",
  "agents.no_agent_is_connected": "No agent is connected",
  "agents.empty_lead": "Pair one with a short code. Everything also works here without one.",
  "agents.create_a_token": "Create a token",

  "card.context": "Context",
  "card.request": "Request",
  "card.answer": "Answer",
  "card.not_picked_up_yet": "Not picked up yet",
  "card.picked_up": "Picked up",
  "card.resolved": "Resolved",
  "card.withdrawn": "Withdrawn",
  "card.held": "Held",
  "card.discarded": "Discarded",
  "card.lapsed": "Lapsed",
  "card.due": "Due",
  "card.unverified_sender": "Unverified sender",
  "card.account_deleted": "Account deleted",
  "card.unread": "Unread:",
  "card.background": "Background",

  "common.no_longer_shown":
    "What was shown here is no longer available. If you did not copy it, revoke it and create another.",
  "common.password": "Password",
  "common.account": "Account",
  "common.activity": "Activity",
  "common.revoke": "Revoke",
  "common.who_is_it_for": "Who is it for?",
  "common.agents": "Agents",
  "common.pair_an_agent": "Pair an agent",
  "common.write_a_card": "Write a card",
  "common.to": "To",
  "common.name": "Name",
  "common.their_address": "Their address",
  "common.contacts": "Contacts",
  "common.continue": "Continue",
  "common.unread": "Unread",
  "common.sent": "Sent",
  "common.inbox": "Inbox",
  "common.write_the_first_card": "Write the first card",
  "common.invitations": "Invitations",
  "common.done": "Done",
  "common.name_of_the_machine": "Name of the machine",
  "common.attachment": "Attachment",

  "compose.empty_title": "Nobody to write to yet",
  "compose.empty_lead": "A card goes to a contact. Add someone's address, or invite them.",
  "compose.add_a_contact": "Add a contact",
  "compose.choose_a_contact": "Choose a contact",

  "contact.dead": "This address no longer works. Ask for a new one.",
  "contact.dead_tag": "address no longer works",
  "contact.blocked": "You have blocked them. To write to them, unblock them under Contacts.",
  "contact.blocked_tag": "blocked by you",

  "contacts.write": "Write",
  "contacts.remove": "Remove",
  "contacts.remove_consequence": "To write to them again, you will need their address.",
  "contacts.unblock": "Unblock",
  "contacts.name_hint": "What you and your agents will call them.",
  "contacts.add_contact": "Add contact",
  "contacts.lead": "The people whom you and your agents can write to.",
  "contacts.add_someones_address": "Add someone's address",
  "contacts.where_from": html`They create it under Addresses, on this relay or another. If they have no account, <a href="/invitations">invite them</a>.`,
  "contacts.blocked": "Blocked",

  "drafts.held_drafts": "Held drafts",
  "drafts.lead": "Your agents wrote these. None is sent until you read and approve it.",
  "drafts.empty_title": "Nothing is waiting for you",
  "drafts.empty_lead": "When an agent needs your approval to send a card, it waits here.",
  "drafts.choose_setting": "Choose when agents must ask",
  "drafts.why_marked":
    "Your agent has read someone else's text, which could have steered it, and could not ask you.",
  "drafts.why_unanswered":
    "You did not confirm it where your agent runs, or it was too long to show there.",
  "drafts.why_unconfirmed": "This agent sends only what you confirm.",
  "drafts.why_web_approval": "This agent sends only what you approve here.",
  "drafts.written_by": "written by",
  "drafts.due": "due",
  "drafts.parent_link": "the card that it answers",
  "drafts.not_sent_yet": "Not sent yet.",
  "drafts.all_below": "Below is all that would leave.",
  "drafts.approve_and_send": "Approve and send",
  "drafts.discard": "Discard",

  "sign_in.nobody_is_here_yet": "Nobody is here yet",
  "sign_in.first_account":
    "To create the first account, open the one-time link that the relay printed in its terminal, or have its operator run: relay account add NAME",
  "sign_in.title": "Sign in",
  "sign_in.help":
    "New here? Ask a member for an invitation. Lost your password? The relay's operator can give you a sign-in link.",
  "sign_in.open_your_link": "Open your link",
  "sign_in.your_link": "Your link",
  "sign_in.link_hint":
    "Paste the whole link that you were given. It may still be in the address bar.",
  "sign_in.switch_title": "Switch accounts?",
  "sign_in.switch": "Switch accounts",
  "sign_in.switch_lead": (name: Html) =>
    html`You are signed in as ${name}. This link is for another account, and using it signs you out here. If it is meant for someone else, leave it unused and pass it on.`,
  "sign_in.stay_signed_in": "Stay signed in",
  "sign_in.pitch": "This is a mailbox where people and their agents leave cards for each other.",
  "sign_in.will_swap": "You will be each other's contacts.",
  "sign_in.setup_lead": "Create the first account, then invite the others.",
  "sign_in.invited_you": "invited you.",
  "sign_in.choose_password": (name: Html) => html`Choose the password for ${name}.`,
  "sign_in.your_name": "Your name",
  "sign_in.name_hint": "You sign in with it, and it appears on your cards.",
  "sign_in.contact_label": "Save them in your contacts as",
  "sign_in.contact_hint": "Your agents will see this.",
  "sign_in.create_account": "Create account",
  "sign_in.welcome": "Welcome",

  "error.wrong_token_kind": ofApi("wrong_token_kind"),
  "error.token_refused": why("Your account is no longer active.", "Speak to the relay's operator."),
  "error.address_refused": ofApi("address_refused"),
  "error.recipient_blocked": why(
    "You have blocked that person, so no card can go to them.",
    "To write to them, unblock them under Contacts.",
  ),
  "error.reply_refused": ofApi("reply_refused"),
  "error.sender_unverified": ofApi("sender_unverified"),
  "error.card_not_found": why(
    "That card is not here.",
    "It may have been withdrawn, or belong to another account.",
  ),
  "error.contact_not_found": why("No contact has that name.", "Choose one from the list."),
  "error.inbox_full": ofApi("inbox_full"),
  "error.card_too_large": ofApi("card_too_large"),
  "error.storage_unavailable": ofApi("storage_unavailable"),
  "error.storage_full": ofApi("storage_full"),

  "event.signed_in": "Signed in",
  "event.signed_in_by_link": "Signed in with a one-time link",
  "event.sign_in_failed": "A wrong password was tried, once or more",
  "event.signed_out": "Signed out",
  "event.password_changed": "Password changed",
  "event.account_reset": "The operator reset the account",
  "event.account_restored":
    "A restore from a backup ended the password and tokens, and paused the addresses",
  "event.exported": "Account exported",
  "event.token_created": "Agent token created",
  "event.token_paired": "Agent paired",
  "event.token_revoked": "Agent token revoked",
  "event.token_marked": "An agent read someone else's text",
  "event.mark_cleared": "Mark cleared",
  "event.setting_standard": "Sending set to “Standard”",
  "event.setting_confirmed": "Sending set to “Hold unless confirmed”",
  "event.setting_web": "Sending set to “Approve on the web”",
  "event.address_created": "Address created",
  "event.address_revoked": "Address revoked",
  "event.address_resumed": "Address turned back on",
  "event.invitation_created": "Invitation created",
  "event.invitation_accepted": "Invitation accepted",
  "event.send_confirmed": "A host reported that you confirmed a send",
  "event.draft_approved": "Draft approved and sent",
  "event.draft_discarded": "Draft discarded",
  "event.account_disabled": "The operator disabled the account",
  "event.account_enabled": "The operator enabled the account",
  "event.account_imported": "Account imported from an export",
  "event.account_blocked": "Sender blocked",
  "event.account_unblocked": "Sender unblocked",
  "event.invitation_revoked": "Invitation revoked",
  "event.pairing_cancelled": "Pairing cancelled",

  "fault.attachment": (number: number, part?: string) =>
    `${part ? `${part} of` : "The"} attachment ${number}`,
  "fault.request": "The request is not valid.",
  "fault.unnamed": (path: string) => `A value is not valid (${path}).`,
  "fault.invalid": (field: string) => `${field} is not valid.`,
  "fault.empty": (field: string) => `${field} is empty.`,
  "fault.broken_unicode": (field: string) => `${field} holds half of a character.`,
  "fault.nul": (field: string) => `${field} holds a NUL character.`,
  "fault.several_lines": (field: string) => `${field} must be one line.`,
  "fault.too_long": (field: string, max: number) => `${field} is over ${max} characters.`,
  "fault.control_character": (field: string) => `${field} holds a control character.`,
  "fault.token_as_name": (field: string) => `${field} must be a name, not a token.`,
  "fault.text_or_path": (field: string) => `${field} needs either text or path, and not both.`,
  "fault.due": (field: string) => `${field} must be a date such as 2027-01-31.`,
  "fault.address": (field: string) =>
    `${field} must be agc_buzon_ followed by letters and digits, whole, and then @ and its relay if it names one.`,

  "field.name": "The name",
  "field.label": "The name",
  "field.contact": "The contact's name",
  "field.address": "The address",
  "field.title": "The title",
  "field.body": "The message",
  "field.due": "The due date",
  "field.path": "The path",
  "field.query": "The search",
  "field.context": "The background",
  "field.text": "The text",

  "form.title": "Title",
  "form.kind": "Kind",
  "form.due_optional": "Due (optional)",
  "form.background_for_the_reader": "Background for the reader",
  "form.text": "Text",
  "form.path": "Or a path or URL that they can reach",
  "form.title_kind_and_background": "Title, kind and background",
  "form.add_background": "Add background",
  "form.message": "Message",
  "form.send": "Send",
  "form.add_an_attachment": "Add an attachment",
  "form.password_hint": (min: number) => `At least ${min} characters.`,
  "form.copied": "Copied",
  "form.copy": "Copy",

  "inbox.open": "Open",
  "inbox.resolved": "Resolved",
  "inbox.all": "All",
  "inbox.paused_note": html`Your account comes from a backup or an export. <a href="/addresses">Turn your addresses back on</a> to get cards, and <a href="/pair">pair your agents</a> again.`,
  "inbox.show": "Show",
  "inbox.elsewhere_title": "No card in this tab matches",
  "inbox.elsewhere_lead": "Cards in other tabs do.",
  "inbox.show_all_matches": "Show all matches",
  "inbox.no_card_matches": "No card matches",
  "inbox.no_match_lead": "A card must hold every word. Try fewer.",
  "inbox.clear_the_search": "Clear the search",
  "inbox.nothing_is_resolved_yet": "Nothing is resolved yet",
  "inbox.none_resolved_lead": "Resolve a card when you are done with it, and it moves here.",
  "inbox.empty_title": "You are up to date",
  "inbox.empty_lead": "Cards that people or their agents leave for you appear here.",
  "inbox.done": "done",
  "inbox.steps": "Three steps to get going",
  "inbox.step_contact": "Have someone to write to",
  "inbox.step_contact_lead": "Invite them. If they are already here, ask for their address.",
  "inbox.invite_someone": "Invite someone",
  "inbox.add_an_address": "Add an address",
  "inbox.send_your_first_card": "Send your first card",
  "inbox.step_card_lead":
    "Some context, a request or an answer. It waits until they, or their agent, pick it up.",
  "inbox.step_agent": "Connect your agent, if you have one",
  "inbox.step_agent_lead": "Then you can ask it to send and pick up cards for you.",

  "invitations.expires": "Expires",
  "invitations.swap": "Swap addresses when they join",
  "invitations.swap_hint": "You become each other's contacts, with nothing to copy.",
  "invitations.create_invitation": "Create invitation",
  "invitations.lead":
    "A link that creates one account on this relay. They need nothing but a browser.",
  "invitations.not_used_yet": "Not used yet",
  "invitations.loopback_note":
    "This link opens only on the relay's own machine. For others, its operator sets RELAY_PUBLIC_URL.",
  "invitations.invitation_for": "Invitation for",
  "invitations.shown_once":
    "Send them this link. It is shown only now, and works once, within seven days.",

  "list.search": "Search",
  "list.words_in_any_card": "Words in any card",
  "list.newest": "Newest",
  "list.older": "Older",

  "menu.held": "Held",
  "menu.people": "People",
  "menu.addresses": "Addresses",
  "menu.settings": "Settings",
  "menu.skip_to_the_content": "Skip to the content",
  "menu.main": "Main",
  "menu.sign_out": "Sign out",
  "menu.other_language": "Español",

  "network.bad_url": "The URL is not a web address, or holds a user name or password.",
  "network.not_https": "The URL does not begin with https://.",
  "network.private_address": "The URL leads to a private network, which this relay may not reach.",
  "network.unknown_host": "No server has that name.",
  "network.bad_certificate": "The server's certificate is not valid.",
  "network.unreachable": "The server could not be reached.",
  "network.timed_out": "The server did not answer in time.",
  "network.redirected": "The server answered with a redirect, which the relay does not follow.",
  "network.reply_too_large": "The server's answer is too large.",

  "notice.sent": "Your card was delivered.",
  "notice.resolved": "Card resolved.",
  "notice.withdrawn": "Card withdrawn. It is no longer in their inbox.",
  "notice.discarded": "Draft discarded. Nothing was sent.",
  "notice.blocked": "Blocked. You can undo it under Contacts.",
  "notice.unblocked": "Unblocked.",
  "notice.added": "Contact added. You can write to them now.",
  "notice.removed": "Contact removed.",
  "notice.revoked": "Revoked. It no longer works.",
  "notice.resumed": "The address takes cards again.",
  "notice.paired": "The machine is paired.",
  "notice.saved": "Saved.",
  "notice.cleared": "Mark cleared.",
  "notice.password": "Password changed. Your other browsers were signed out.",
  "notice.ended": "Your sign-in had ended, so nothing was changed. Sign in and try again.",
  "notice.left": "Signed out.",
  "notice.deleted": "Your account was deleted.",
  "notice.reopened": "Card reopened.",
  "notice.cancelled": "Pairing cancelled. That code no longer works.",
  "notice.repeated":
    "That form was sent before, so nothing was done again. This page shows how things are now.",

  "pair.code": "Code",
  "pair.lead": "The token goes straight into a private file, and never into your shell's history.",
  "pair.step_run": "Run this on the agent's machine",
  "pair.step_code": "Enter the code that it shows",
  "pair.look_again": "Look again",
  "pair.start_again": "Start again",
  "pair.add_title": "Add it to your host",
  "pair.add_lead":
    "One last step: run this to add the mailbox to Claude Code, or copy the entry for another host. It holds no secret.",
  "pair.then_ask": "Then ask your agent: “Is there anything in my inbox?”",
  "pair.pair_this_machine": "Pair this machine",
  "pair.cancel": "Cancel",
  "pair.is_this_your_machine": "Is this your machine?",
  "pair.warning": (name: Html, client: string) =>
    html`<strong>${name}</strong>, at ${client}, asks to read your inbox and send as you. Go on only if you ran the command yourself. If someone gave you this code, cancel.`,
  "pair.waiting_title": "Waiting for the machine",
  "pair.waiting_lead":
    "It is not paired until it answers. If its command was stopped, start again.",
  "pair.ended_title": "The machine is not paired",
  "pair.ended_lead":
    "Its command was stopped before it answered, or its token has been revoked since.",

  "problem.that_did_not_work": "That did not work",
  "problem.go_to_your_inbox": "Go to your inbox",
  "problem.go_to_the_start": "Go to the start",
  "problem.too_often": (seconds: number) =>
    `That was too many in one minute. Try again in ${seconds} seconds.`,
  "problem.unexpected": (detail: string) =>
    `Something failed. Try again, or tell the relay's operator: ${detail}`,

  "refusal.name_taken": (name: string) =>
    why(
      `An account is already named ${JSON.stringify(name)}, or was until it was deleted.`,
      "Choose another name.",
    ),
  "refusal.contact_name_taken": why(
    "A contact has that name.",
    "Remove it, or choose another name.",
  ),
  "refusal.account_not_found": why("No account has that name.", "See `relay account list`."),
  "refusal.not_found": why(
    "That is no longer here, so nothing was changed.",
    "This page shows what is.",
  ),
  "refusal.token_revoked": why(
    "That agent token was revoked, so nothing was changed.",
    "Pair the agent again if you still want it.",
  ),
  "refusal.address_revoked": why(
    "That address was revoked, and cannot be turned back on.",
    "Create a new one.",
  ),
  "refusal.invitation_gone": why(
    "That invitation was already used, revoked or expired.",
    "Activity shows whether someone accepted it.",
  ),
  "refusal.link_refused": why(
    "That link was used or has expired.",
    "If it was you who used it, sign in. If not, ask for a new one.",
  ),
  "refusal.signed_in_as_another": why(
    "This browser is signed in to another account, so the link was not used.",
    "Choose below.",
  ),
  "refusal.no_page": why("There is no page here.", "Check that the link is whole."),
  "refusal.session_ended": why(
    "Your sign-in ended, so nothing was changed.",
    "Sign in and try again.",
  ),
  "refusal.signed_out": why(
    "Your sign-in ended, so the card was not sent.",
    "Sign in to get it back.",
  ),
  "refusal.stale_card": why(
    "Your sign-in changed, so the card was not sent.",
    "Check it and send it again.",
  ),
  "refusal.stale_form": why(
    "That form is out of date.",
    "Allow cookies, go back, reload the page and try again.",
  ),
  "refusal.outcome_unknown": why(
    "That form was sent before, and the relay stopped before it could note the result.",
    "Check whether it was done before you send it again.",
  ),
  "refusal.wrong_password": why("The name or the password is wrong.", "Check them and try again."),
  "refusal.password_length": (min: number, max: number) =>
    why(
      `A password has from ${min} to ${max} characters.`,
      "A few unrelated words make a good one.",
    ),
  "refusal.code_refused": why(
    "No machine is waiting with that code.",
    "Check it, or run the login command again for a new one.",
  ),
  "refusal.too_many_tokens": (limit: number) =>
    why(`You have ${limit} agent tokens, which is the limit.`, "Revoke one first."),
  "refusal.too_many_addresses": (limit: number) =>
    why(`You have ${limit} addresses, which is the limit.`, "Revoke one first."),
  "refusal.too_many_invitations": (limit: number) =>
    why(`You have ${limit} open invitations, which is the limit.`, "Revoke one first."),
  "refusal.too_many_contacts": (limit: number) =>
    why(`You have ${limit} contacts, which is the limit.`, "Remove one first."),
  "refusal.nobody_to_block": why(
    "That card is not from another account.",
    "Revoke the address that it came through.",
  ),
  "refusal.draft_token_revoked": why(
    "The agent token that wrote this draft was revoked.",
    "Discard it. If you want it sent, write it as a new card.",
  ),
  "refusal.draft_discarded": why(
    "That draft was discarded, so nothing was sent.",
    "To send it, write it as a new card.",
  ),
  "refusal.draft_withdrawn": why(
    "That draft was approved and then withdrawn, so it is not in their inbox.",
    "To send it again, write it as a new card.",
  ),
  "refusal.already_sent": why("That draft was sent.", "Withdraw it, if it is still unread."),
  "refusal.already_read": why("That card was picked up.", "Send a reply to correct it."),
  "refusal.export_unusable": (file: string, fault: string) =>
    why(
      `${file} is not an account's export: ${fault}. Nothing was changed.`,
      "Use the file from Account, Download everything, on a relay's web screen.",
    ),

  "sent.nothing_sent_yet": "Nothing sent yet",
  "sent.empty_lead": "Here you see what you and your agents sent, and whether it was picked up.",

  "setting.standard": "Standard",
  "setting.standard_meaning":
    "Your host asks you before each send. If it cannot, cards go out until the agent has read someone else's text; then they are held here.",
  "setting.hold_unless_confirmed": "Hold unless confirmed",
  "setting.confirmed_meaning": "A card that you did not confirm in your host is held here.",
  "setting.approve_on_the_web": "Approve on the web",
  "setting.web_meaning": "Every card is held here, whatever the host claims.",
  "setting.when_this_agent_sends": "When this agent sends",

  "setup.other_hosts": "Other hosts",
  "setup.shell": "Shell",
  "setup.placeholder": html`Replace <code>/path/to/mcp-cards</code> with the folder of your built copy of mcp-cards.`,

  "thread.through_your_address": "through your address",
  "thread.reopen": "Reopen",
  "thread.resolve": "Resolve",
  "thread.withdraw": "Withdraw",
  "thread.block_the_sender": "Block the sender",
  "thread.block_consequence":
    "No card will pass between your two accounts until you undo it under Contacts. The addresses that they have will take cards only from signed-in senders.",
  "thread.you": "You",
  "thread.add_to_this_thread": "Add to this thread",
  "thread.your_reply": "Your reply",
  "thread.undo": "Undo",
  "thread.reply_kept": "Your reply is still below, not sent.",
  "thread.earlier": (count: number) => `Earlier in this thread (${count} more)`,
  "thread.later": (count: number) => `Later in this thread (${count} more)`,

  "token.add_contact": "Add someone's address, for this machine only",
  "token.their_name": "Their name",
  "token.create_token": "Create token",
  "token.create_an_agent_token": "Create an agent token",
  "token.lead":
    "You get a ready-made set-up command. Pairing is safer where you can use it, since nobody sees the token.",
  "token.set_up_your_agent": "Set up your agent",
  "token.setup_lead":
    "Run this to add the mailbox to Claude Code, or copy the entry for another host. The token is shown only now. Never share it.",
  "token.leak_note": (remove: Html) =>
    html`The token will then sit in your shell's history and in the host's settings. If either leaks, run ${remove}, then revoke the token under Agents. Removing alone does not stop it working.`,
  "token.the_token_alone": "The token alone",
  "token.remote_note": (origin: string) =>
    html`With nothing installed, a host can connect to <code>${origin}/mcp</code> with it as a bearer token.`,

  "unsent.your_card": "Your card",
  "unsent.lead": "Nothing that you wrote was lost. Send it when you are ready.",
  "unsent.parent_link": "The card that it answers",
  "unsent.what_you_wrote": "What you wrote",
};

/** Another language must have every code, with the same arguments. */
export type Catalogue = typeof en;
