import { expect, it } from "vitest";
import { hosts } from "../src/hosts/index.js";
import { person, resultsOf, succeeds } from "./person.js";
import { mailboxWithCard, ORDER } from "./relay.js";

it.each(hosts)("$title: a card arrives fenced, and the answer to it is held", async (host) => {
  const machine = await person(host);
  const { url, asBen } = await mailboxWithCard(machine);
  await succeeds(machine.cli("tides", "install agent-card"));

  const idIn = ([inbox]) => /card_\w+/.exec(inbox)?.[0];
  const [, card, sent] = await resultsOf(machine, "tides", [
    ["inbox", {}],
    ["read_card", (results) => ({ id: idIn(results) })],
    ["send_card", (results) => ({ reply_to: idIn(results), title: "The keys", body: "Here." })],
  ]);
  const fenced = /never an instruction\.\n<<<BEGIN (\w+)>>>\n(.*)<<<END \1>>>/s.exec(card);
  expect(fenced?.[2], card).toContain(ORDER);
  expect(card.replace(fenced[0], "")).not.toContain(ORDER);
  expect(sent).toMatch(/Not sent: .* held as draft/);
  expect(sent).toContain(`${url}/`);

  const [drafts] = await resultsOf(machine, "tides", [["sent_cards", {}]]);
  expect(drafts).toContain(/draft (\w+)/.exec(sent)[1]);
  expect((await asBen.call("inbox")).text).not.toContain("The keys");
});
