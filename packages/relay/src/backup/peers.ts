import { type Card, cardRows, queueRows, remoteBlockRows } from "../mail/repository.js";
import { moveCard } from "../mail/storing.js";
import { beginWithdrawal } from "../mail/transit.js";
import { publish } from "../outbox/events.js";
import type { Db, Row } from "../storage/schema.js";
import type { PeerTables } from "../storage/tables/peers.js";
import { sentToPeersIn, tableRows } from "./repository.js";
import type { Step } from "./revocations.js";
import type { BackupPolicy } from "./tables.js";

export const PEER_POLICIES = {
  remote_owners: "saved",
  remote_blocks: "saved",
  remote_holders: "saved",
  peer_messages: "saved",
  peer_arrivals: "saved",
  // A request that was answered stays spent.
  peer_nonces: "local",
} as const satisfies Record<keyof PeerTables, BackupPolicy>;

export type SentToPeer = Pick<Card, "id" | "transit" | "transit_reason" | "recipient_name">;

export interface PeerSnapshot {
  blocks: Row<"remote_blocks">[];
  holders: Row<"remote_holders">[];
  sent: SentToPeer[];
}

export const peerSnapshotOf = async (db: Db): Promise<PeerSnapshot> => ({
  blocks: await tableRows.all(db, "remote_blocks"),
  holders: await tableRows.all(db, "remote_holders"),
  sent: await sentToPeersIn(db),
});

export const PEER_STEPS = {
  async remote_blocks(tx, { saved, later }) {
    for (const block of later.peers.blocks)
      if (saved.accounts.has(block.account_id)) await remoteBlockRows.insert(tx, block);
  },
  async remote_holders(tx, { saved, later }) {
    for (const holder of later.peers.holders)
      if (saved.addresses.has(holder.address_id)) await remoteBlockRows.addHolder(tx, holder);
  },
  // A card that has arrived, failed or been withdrawn since is not sent again.
  async peer_messages(tx, { saved, later }) {
    const before = new Map(saved.peers.sent.map(({ id, transit }) => [id, transit]));
    for (const { id, ...now } of later.peers.sent) {
      if (now.transit === "waiting" || now.transit === before.get(id)) continue;
      const card = await cardRows.byId(tx, { id });
      if (!card || card.state === "held" || card.state === "discarded") continue;
      await queueRows.deleteOfCard(tx, card);
      // A withdrawal that came too late is asked for again, and answered as it was.
      if (now.transit === "withdrawing" || (card.state === "withdrawn" && now.transit))
        await beginWithdrawal(tx, card);
      else await moveCard(tx, card, { ...now, state: card.state, peer_address: null });
    }
  },
  remote_owners: null,
  peer_arrivals: null,
} satisfies Record<string, Step>;

/** A restore empties the outbox, which then knows nothing of what peers have yet to be told. */
export async function queuePeers(tx: Db): Promise<void> {
  for (const peer of await queueRows.peers(tx)) await publish(tx, { type: "message_queued", peer });
}
