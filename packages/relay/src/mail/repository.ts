export { type Address, addressRows, type LiveAddress, ownerRows } from "./repository/addresses.js";
export { blockRows, remoteBlockRows } from "./repository/blocks.js";
export {
  type Card,
  DELIVERED,
  type Folder,
  type NewCard,
  OPEN,
  type StateChange,
} from "./repository/card-queries.js";
export { cardRows, isOutgoing } from "./repository/cards.js";
export { type Contact, contactRows } from "./repository/contacts.js";
export { countRows } from "./repository/counts.js";
export { deleteMailOf } from "./repository/deletion.js";
export { type Queued, queueRows } from "./repository/queue.js";
export { type CardTerms, type Searched, termRows, type Unindexed } from "./repository/terms.js";
