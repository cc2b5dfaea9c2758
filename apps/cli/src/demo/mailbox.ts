import { type Session, withSession } from "../client.js";
import { say } from "../output.js";
import { findPackage } from "../packages.js";
import { quote, show, showCall } from "./narration.js";
import type { Stage } from "./stage.js";

interface Account {
  agentToken: string;
  address: string;
}

const idIn = (inbox: string): string | undefined => /^card_\w+/m.exec(inbox)?.[0];

export async function mailbox(stage: Stage): Promise<void> {
  if (!findPackage("relay")) {
    return say("\nLeft out: this needs @mcp-cards/relay installed beside the launcher.");
  }
  const relay = await stage.listen("relay");
  const signUp = async (name: string): Promise<Account> =>
    JSON.parse(await stage.run("relay", ["account", "add", name, "--json"]));
  const [ana, ben] = [await signUp("ana"), await signUp("ben")];
  show("relay", `Listening on ${relay}, with the example accounts ana and ben.`);

  const as = (
    { agentToken }: Account,
    use: (session: Session) => Promise<unknown>,
  ): Promise<unknown> => {
    const transport = stage.stdio("agent-card", {
      AGENT_CARD_URL: relay,
      AGENT_CARD_ALLOW_HTTP: "1",
      AGENT_CARD_TOKEN: agentToken,
      AGENT_CARD_CONTACTS: JSON.stringify({ ben: ben.address }),
    });
    const confirm = (question: string): boolean => {
      quote(`${question}\n\n(The host asks this, and the demo says yes.)`);
      return true;
    };
    return withSession(transport, { confirm }, use);
  };

  await as(ana, (asAna) =>
    as(ben, async (asBen) => {
      const question = {
        to: "ben",
        kind: "request",
        title: "Tide tables",
        body: "Which datum do they use?",
      };
      await showCall(asAna, "send_card", question, "ana:");
      const id = idIn(await showCall(asBen, "inbox", undefined, "ben:"));
      await showCall(asBen, "read_card", { id }, "ben:");
      const answer = { reply_to: id, title: "Re: Tide tables", body: "Lowest astronomical tide." };
      await showCall(asBen, "send_card", answer, "ben:");
      await showCall(asAna, "read_card", { id: idIn(await asAna.call("inbox")) }, "ana:");
    }),
  );
}
