import type { Generated } from "kysely";

export type PeerJob = "peer" | "peer_sweep";

/** A peer is another relay, and is stored as its origin. A person there is stored as name@relay. */
export interface PeerTables {
  /** Whose address on a peer it is, as that peer told this account. */
  remote_owners: { account_id: string; address_id: string; name: string };
  remote_blocks: { account_id: string; blocked_id: string; name: string };
  /** The people on peers who have sent to an address. */
  remote_holders: { address_id: string; holder_id: string };
  /** What a peer has yet to be told. Its words are read from the card when it is sent. */
  peer_messages: {
    seq: Generated<number>;
    peer: string;
    type: "card" | "state" | "withdraw";
    card_seq: number;
    account_id: string;
    created_at: number;
    send_at: number;
  };
  /** The cards that peers sent. It outlasts a deleted card, so that a late retry stores no copy. */
  peer_arrivals: { key: string; keep_until: number };
  peer_nonces: { key: string; keep_until: number };
}
