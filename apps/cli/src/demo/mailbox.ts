import { type Session, withSession } from "../client.js";
import { say } from "../output.js";
import { findPackage } from "../packages.js";
import { quote, show, showCall } from "./narration.js";
import type { Stage } from "./stage.js";

interface Account {
  relay: string;
  agentToken: string;
  address: string;
}

const WAIT = { wait_seconds: 30 };

const idIn = (inbox: string): string | undefined => /^card_\w+/m.exec(inbox)?.[0];

/** Starts a relay with one account. */
async function relayOf(stage: Stage, name: string): Promise<Account> {
  const envAt = (origin: string): Record<string, string> => ({
    RELAY_DATA_DIR: stage.pathOf(`relay-${name}`),
    RELAY_PUBLIC_URL: origin,
    RELAY_ALLOW_NETWORKS: "127.0.0.1/32",
  });
  const relay = await stage.listen("relay", envAt);
  const account = await stage.run("relay", ["account", "add", name, "--json"], envAt(relay));
  return { ...JSON.parse(account), relay };
}

export async function mailbox(stage: Stage): Promise<void> {
  if (!findPackage("relay")) {
    return say("\nLeft out: this needs @mcp-cards/relay installed beside the launcher.");
  }
  const [ana, ben] = [await relayOf(stage, "ana"), await relayOf(stage, "ben")];
  show(
    "relay, twice",
    `The example account ana is on ${ana.relay}, and ben is on ${ben.relay}.\nAll that ana has is ben's address, agc_buzon_…@${ben.relay}.`,
  );

  const as = (
    { relay, agentToken }: Account,
    contacts: Record<string, string>,
    use: (session: Session) => Promise<unknown>,
  ): Promise<unknown> => {
    const transport = stage.stdio("agent-card", {
      AGENT_CARD_URL: relay,
      AGENT_CARD_ALLOW_HTTP: "1",
      AGENT_CARD_TOKEN: agentToken,
      AGENT_CARD_CONTACTS: JSON.stringify(contacts),
    });
    const confirm = (question: string): boolean => {
      quote(`${question}\n\n(The host asks this, and the demo says yes.)`);
      return true;
    };
    return withSession(transport, { confirm }, use);
  };

  await as(ana, { ben: ben.address }, (asAna) =>
    as(ben, {}, async (asBen) => {
      const question = {
        to: "ben",
        kind: "request",
        title: "Tide tables",
        body: "Which datum do they use?",
      };
      await showCall(asAna, "send_card", question, "ana:");
      const id = idIn(await showCall(asBen, "inbox", WAIT, "ben:"));
      await showCall(asBen, "read_card", { id }, "ben:");
      const answer = { reply_to: id, title: "Re: Tide tables", body: "Lowest astronomical tide." };
      await showCall(asBen, "send_card", answer, "ben:");
      await showCall(asAna, "read_card", { id: idIn(await asAna.call("inbox", WAIT)) }, "ana:");
      await showCall(asAna, "sent_cards", undefined, "ana:");
    }),
  );
}
