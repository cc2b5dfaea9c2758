export {
  type Address,
  formatAddress,
  parseAddress,
  parsePastedAddress,
  relayName,
  relayOrigin,
  THIS_RELAY,
} from "./addresses.js";
export { CardContent, CardId, dueTime, isTooLarge, KINDS, Name, nameKey, Query } from "./card.js";
export {
  DELIVERIES,
  DELIVERY_REASONS,
  type Delivery,
  type DeliveryReason,
  describeReason,
} from "./delivery.js";
export { describeError, ERROR_CODES, type ErrorCode, ErrorReply } from "./errors.js";
export { type Fault, faultOf } from "./faults.js";
export { LIMITS } from "./limits.js";
export {
  API_PREFIX,
  type Input,
  type Mailbox,
  OPERATIONS,
  type Operation,
  type OperationName,
  type OperationOptions,
  type Output,
} from "./operations.js";
export { PAIRING, type PairingStarted, type PairingState } from "./pairing.js";
export type { CardState, CardSummary, HoldReason, SentCard } from "./replies.js";
export { CARD_STATES, HOLD_REASONS } from "./replies.js";
export { Cursor, IdempotencyKey, INBOX_FILTERS } from "./requests.js";
export { hideTokens, newId, newToken, TOKEN_HEADER, tokenKind } from "./tokens.js";
export { type Explanation, type Language, type Translate, translator, why } from "./translation.js";
